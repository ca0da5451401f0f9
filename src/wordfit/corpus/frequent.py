"""The commonest n-grams of one length."""

from collections.abc import Callable

import numpy as np

from wordfit.corpus.columns import MAX_VALUE, Ints
from wordfit.corpus.index import BOUNDARY, UNKNOWN, Index
from wordfit.corpus.tables import Rows

Ngram = tuple[str, ...]

_STEP = 2


def most_frequent(
    index: Index,
    length: int,
    top: int,
    *,
    opens: Callable[[str], bool] = bool,
    accept: Callable[[Ngram], bool] = bool,
) -> list[tuple[Ngram, int]]:
    """The `top` commonest n-grams whose first word `opens` allows, and which `accept` then allows.

    None holds a sentence's start or end. Of text, they are among those whose first five words occur twice.
    """
    if length > index.depth:
        return []
    listed = min(length, index.ngrams.depth)
    found: list[tuple[Ngram, int]] = []
    waiting: list[Rows] = []
    # An n-gram is no commoner than its beginning, so the beginnings are taken in bands of falling counts.
    ceiling, least = MAX_VALUE + 1, max(index.tokens >> 16, index.ngrams.floor)
    while ceiling > index.ngrams.floor and len(found) < top:
        for numbers, counts in index.ngrams.scan([], listed, least):
            firsts = np.unique(numbers[counts < ceiling, 0])
            allowed = firsts[[bool(word) and opens(word) for word in index.vocabulary.words(firsts)]]
            band = np.isin(numbers[:, 0], allowed) & (counts < ceiling) & (numbers[:, -1] != BOUNDARY)
            rows = Rows(numbers[band], counts[band])
            waiting += [rows] if listed == length else [_extended(index, row, length) for row in rows.numbers]
        if waiting:
            numbers, counts = map(np.concatenate, zip(*waiting, strict=True))
            due = (counts >= least) | (least == index.ngrams.floor)
            waiting = [Rows(numbers[~due], counts[~due])]
            ngrams = zip(*map(index.vocabulary.words, numbers[due].T), strict=True)
            pairs = zip(ngrams, counts[due].tolist(), strict=True)
            found += [(ngram, count) for ngram, count in pairs if UNKNOWN not in ngram and accept(ngram)]
        ceiling, least = least, max(least // _STEP, index.ngrams.floor)
    return sorted(found, key=lambda pair: (-pair[1], pair[0]))[:top]


def _extended(index: Index, start: Ints, length: int) -> Rows:
    numbers = index.windows(index.vocabulary.words(start), 0, length - len(start), index.tokens).numbers
    return Rows(*np.unique(numbers[numbers[:, -1] > BOUNDARY], axis=0, return_counts=True))
