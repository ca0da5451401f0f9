"""Pointwise mutual information with the two words on each side (Yu, Chien and Chen, equations 2 and 3)."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from wordfit.corpus.columns import Ints
from wordfit.corpus.contexts import contexts
from wordfit.corpus.index import BOUNDARY, Index
from wordfit.methods.base import Gap, per_gap
from wordfit.workers import in_threads

K = 2
UNSEEN_PAIR = -3.0
"""The bits that a pair gets if it was never seen, as chosen by `scripts/fit_choose.py`."""

_TIE_BREAK = 1e-12


class Pmi:
    name = "pmi"

    def __init__(self, index: Index, unseen: float = UNSEEN_PAIR) -> None:
        self._index, self._unseen = index, unseen

    @property
    def signature(self) -> str:
        return f"index:{self._index.path}|k:{K}|unseen:{self._unseen}"

    def score(self, gaps: Sequence[Gap]) -> list[list[float]]:
        """In bits. A candidate of several tokens gets their mean, and a tie goes to the commoner word."""
        index = self._index
        rows: list[list[str]] = []
        sizes: list[int] = []
        for left, middles, right in contexts(index, gaps, fitted=False):
            near = [*left[-K:], *right[:K], *[""] * 2 * K][: 2 * K]
            rows += [[key, *near] for keys in middles for key in keys]
            sizes += map(len, middles)
        numbers = index.vocabulary.numbers(chain.from_iterable(rows)).reshape(-1, 2 * K + 1)
        counts = index.ngrams.walk(numbers.reshape(-1, 1)).counts.reshape(numbers.shape).astype(np.float64)
        together = self._together(numbers[:, 0], numbers[:, 1:])
        ratios = together * float(index.tokens) / np.maximum(counts[:, :1] * counts[:, 1:], 1)
        bits = np.log2(ratios, out=np.full(ratios.shape, self._unseen), where=ratios > 0)
        # A sentence's edge is no word, and a word that the index lacks tells the candidates nothing.
        sums = bits.sum(axis=1, where=numbers[:, 1:] > BOUNDARY) + _TIE_BREAK * np.log1p(counts[:, 0])
        owners = np.repeat(np.arange(len(sizes)), sizes)
        return per_gap(gaps, (np.bincount(owners, sums, len(sizes)) / np.maximum(sizes, 1)).tolist())

    def _together(self, words: Ints, neighbours: Ints) -> Ints:
        found, order = np.zeros_like(neighbours), np.argsort(words)
        distinct, starts = np.unique(words[order], return_index=True)
        groups = [neighbours[rows] for rows in np.split(order, starts[1:])]
        if len(words):
            found[order] = np.concatenate(in_threads(self._index.together, distinct.tolist(), groups))
        return found
