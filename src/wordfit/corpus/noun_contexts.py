"""The case frames as one sparse matrix: a row for each noun, a column for each context."""

import numpy as np
from numpy.typing import NDArray

from wordfit.corpus.columns import Ints
from wordfit.corpus.frames import Frames
from wordfit.corpus.rows import stretches

Floats = NDArray[np.float64]


class NounContexts:
    """A context is a predicate or, `by_case`, a predicate with a case. Nouns are numbers of `Frames.lemmas`."""

    def __init__(self, frames: Frames, by_case: bool) -> None:
        self._lemmas, self._by_case, size = frames.lemmas, by_case, len(frames.lemmas)
        rows, self.counts = frames.by_noun.rows([], 3 if by_case else 2)
        """How often each entry's noun and context were seen together."""
        self._keys, self.contexts = np.unique(rows[:, 1] * size + rows[:, -1], return_inverse=True)
        self.width = len(self._keys)
        """How many distinct contexts there are."""
        self.variety = np.bincount(rows[:, 0], minlength=size)
        """How many each noun has."""
        self.frequency = np.bincount(rows[:, 0], self.counts, minlength=size)
        self.context_frequency = np.bincount(self.contexts, self.counts)
        self._starts = np.cumsum(self.variety) - self.variety

    def entries(self, nouns: Ints) -> Ints:
        """The places of these nouns' entries, one noun after another."""
        return stretches(self._starts[nouns], self.variety[nouns])

    def vector(self, noun: int, weights: Floats | None = None) -> Floats:
        """A noun's row, with the entries' `weights`, or else with 1 for each of its contexts."""
        entries, row = self.entries(np.array([noun])), np.zeros(self.width)
        row[self.contexts[entries]] = 1 if weights is None else weights[entries]
        return row

    def sums(self, nouns: Ints, values: Floats) -> Floats:
        """Each noun's sum of `values`, which follow `entries(nouns)`. Every noun must have a context."""
        sizes = self.variety[nouns]
        return np.add.reduceat(values, np.cumsum(sizes) - sizes) if len(nouns) else np.zeros(0)

    def shared(self, noun: int, other: int, limit: int) -> list[str]:
        """Contexts of both nouns. Those that both have often, and other nouns seldom, come first."""
        mine, theirs = (self.entries(np.array([one])) for one in (noun, other))
        both, here, there = np.intersect1d(self.contexts[mine], self.contexts[theirs], True, True)
        weights = np.minimum(self.counts[mine[here]], self.counts[theirs[there]])
        weights = weights / np.sqrt(self.context_frequency[both])
        keys = self._keys[both[np.argsort(-weights, kind="stable")[:limit]]]
        predicates, cases = map(self._lemmas.words, np.divmod(keys, len(self._lemmas)))
        return (
            [f"{case}:{word}" for word, case in zip(predicates, cases, strict=True)]
            if self._by_case
            else predicates
        )
