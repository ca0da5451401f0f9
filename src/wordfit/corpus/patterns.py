"""The phrases that fit a pattern of words and wildcards. The work is bounded however common the words are."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from wordfit.corpus.columns import Ints
from wordfit.corpus.frequent import Ngram, most_frequent
from wordfit.corpus.index import UNSEEN, Index
from wordfit.corpus.kinds import are_words
from wordfit.corpus.rows import distinct_rows
from wordfit.corpus.tables import Rows

Pattern = tuple[str | None, ...]
"""Keys, with None for any one word."""

_OCCURRENCES, _LEAST_OCCURRENCES = 10_000, 500
_BRANCHES, _LEAST_BRANCHES = 300, 10
_RECOUNTED, _OFTEN = 5, 4


class Found(NamedTuple):
    phrases: dict[Ngram, int]
    """The commonest, with counts that are always exact."""
    total: int
    """The count of all that fit."""
    exact: bool
    """If not, the total is an estimate, and a phrase may have been missed."""


def find(index: Index, patterns: Sequence[Pattern], top: int) -> Found:
    """At least the `top` commonest phrases that fit any of some different patterns."""
    keys = {pattern: tuple(filter(None, pattern)) for pattern in patterns}
    plain = [keys[pattern] for pattern in patterns if None not in pattern]
    counts = index.counts(plain).tolist()
    found = [Found({p: n for p, n in zip(plain, counts, strict=True) if n}, sum(counts), True)]
    wild = [pattern for pattern in patterns if None in pattern]
    found += [
        _around(index, pattern, top, len(wild)) if keys[pattern] else _commonest(index, len(pattern), top)
        for pattern in wild
    ]
    phrases = {phrase: count for some in found for phrase, count in some.phrases.items()}
    return Found(phrases, sum(some.total for some in found), all(some.exact for some in found))


def _commonest(index: Index, length: int, top: int) -> Found:
    def is_word(key: str) -> bool:
        return key[:1].isalnum()

    phrases = most_frequent(index, length, top, opens=is_word, accept=lambda keys: all(map(is_word, keys)))
    return Found(dict(phrases), index.tokens, False)


def _around(index: Index, pattern: Pattern, top: int, rivals: int) -> Found:
    """Start from the pattern's rarest run of words. It shares the allowance of work with its `rivals`."""
    runs = [list(run) for free, run in groupby(range(len(pattern)), lambda at: not pattern[at]) if not free]
    keys = [key or "" for key in pattern]
    counts = index.counts([[keys[at] for at in run] for run in runs])
    if not counts.all():
        return Found({}, 0, True)
    run, wanted = runs[counts.argmin()], index.vocabulary.numbers(keys)
    if index.has_text:
        limit = max(_OCCURRENCES // rivals, _LEAST_OCCURRENCES)
        numbers, _, seen = index.windows(keys[run[0] : run[-1] + 1], run[0], len(keys) - run[-1] - 1, limit)
        scale = seen / len(numbers)
        rows = _fitting(index, distinct_rows(numbers[_agree(numbers, wanted)]), wanted)
        total, exact = round(scale * int(rows.counts.sum())), scale == 1
        if not exact:
            likely = _best(rows, _RECOUNTED * top).numbers
            if runs[1:] and pattern[0] and rivals == 1:
                # Few of the sample fit, but the table of repeated n-grams has all that open with the first run.
                listed = _fitting(index, index.ngrams.rows(wanted[runs[0]], len(wanted), _OFTEN), wanted)
                likely = distinct_rows(np.vstack([likely, _best(listed, top).numbers])).numbers
            rows = Rows(likely, index.counts_of(likely))
    else:
        rows, exact = _grown(index, wanted, run[0], run[-1] + 1, max(_BRANCHES // rivals, _LEAST_BRANCHES))
        total = 0
    total, best = max(total, int(rows.counts.sum())), _best(rows, top)
    phrases = zip(*map(index.vocabulary.words, best.numbers.T), strict=True)
    return Found(dict(zip(phrases, best.counts.tolist(), strict=True)), total, exact)


def _grown(index: Index, wanted: Ints, start: int, end: int, branches: int) -> tuple[Rows, bool]:
    """For tables, which have no occurrences to read: add a word at a time, to the commonest beginnings."""
    rows, exact = Rows(wanted[None, start:end], np.ones(1, np.int64)), True
    for at in (*range(end, len(wanted)), *range(start - 1, -1, -1)):
        step = 1 if at >= end else -1
        if wanted[at] == UNSEEN:
            exact &= len(rows.counts) <= branches
            stems = _best(rows, branches).numbers
            tallies = [index.neighbours(index.vocabulary.words(stem), step) for stem in stems]
            stems = np.repeat(stems, [len(tally.numbers) for tally in tallies], axis=0)
            words, counts = map(np.concatenate, zip(*tallies, strict=True))
            counts = counts * are_words(index, words)
            numbers = np.column_stack([stems, words][::step])
        else:
            numbers = np.column_stack([rows.numbers, np.full(len(rows.counts), wanted[at])][::step])
            counts = index.counts_of(numbers)
        rows = Rows(numbers[counts > 0], counts[counts > 0])
        if not len(rows.counts):
            return Rows(np.zeros((0, len(wanted)), np.int64), rows.counts), exact
    return rows, exact


def _agree(numbers: Ints, wanted: Ints) -> Ints:
    fixed = wanted != UNSEEN
    return np.flatnonzero((numbers[:, fixed] == wanted[fixed]).all(1))


def _fitting(index: Index, rows: Rows, wanted: Ints) -> Rows:
    kept = _agree(rows.numbers, wanted)
    kept = kept[are_words(index, rows.numbers[kept][:, wanted == UNSEEN]).all(1)]
    return Rows(rows.numbers[kept], rows.counts[kept])


def _best(rows: Rows, top: int) -> Rows:
    order = np.argsort(-rows.counts, kind="stable")[:top]
    return Rows(rows.numbers[order], rows.counts[order])
