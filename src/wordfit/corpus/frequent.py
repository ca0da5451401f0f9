"""The commonest n-grams of one length."""

from collections.abc import Callable
from functools import cache

import numpy as np

from wordfit.corpus.columns import MAX_VALUE
from wordfit.corpus.index import BOUNDARY, UNKNOWN, Index
from wordfit.corpus.rows import row_hashes, stretches
from wordfit.corpus.tables import Rows

Ngram = tuple[str, ...]

_STEP = 3


def most_frequent(
    index: Index,
    length: int,
    top: int,
    *,
    opens: Callable[[str], bool] = bool,
    accept: Callable[[Ngram], bool] = bool,
) -> list[tuple[Ngram, int]]:
    """The `top` commonest n-grams whose first word `opens` allows, and which `accept` then allows.

    None holds a sentence's start or end. Of text, one of several words must occur twice.
    """
    floor, opens = index.ngrams.floor if length > 1 else 1, cache(opens)
    found: list[tuple[Ngram, int]] = []
    ceiling, least = MAX_VALUE + 1, max(index.tokens >> (10 + length), floor)
    while length <= index.depth and ceiling > floor:
        numbers, counts = _at_least(index, length, least)
        band = np.flatnonzero((counts < ceiling) & (numbers != BOUNDARY).all(axis=1))
        band = band[np.argsort(-counts[band], kind="stable")]
        ngrams = zip(*map(index.vocabulary.words, numbers[band].T), strict=True)
        for ngram, count in zip(ngrams, counts[band].tolist(), strict=True):
            if UNKNOWN not in ngram and opens(ngram[0]) and accept(ngram):
                found.append((ngram, count))
                if len(found) == top:
                    return found
        ceiling, least = least, max(least // _STEP, floor)
    return found


def _at_least(index: Index, length: int, least: int) -> Rows:
    """The n-grams that count `least` or more, in the order of their words."""
    if length <= index.ngrams.depth:
        return index.ngrams.rows([], length, least)
    # An n-gram is no commoner than its beginning or its end, so it is two shorter ones that overlap.
    shorter = _at_least(index, length - 1, least).numbers
    shorter = shorter[(shorter != BOUNDARY).all(axis=1)]
    heads, tails = row_hashes(shorter[:, :-1]), row_hashes(shorter[:, 1:])
    order = np.argsort(heads, kind="stable")
    starts = np.searchsorted(heads[order], tails)
    sizes = np.searchsorted(heads[order], tails, "right") - starts
    ends = order[stretches(starts, sizes)]
    numbers = np.column_stack([np.repeat(shorter, sizes, axis=0), shorter[ends, -1]])
    counts = index.counts_of(numbers)
    return Rows(numbers[counts >= least], counts[counts >= least])
