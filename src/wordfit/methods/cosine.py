"""The paper's two rivals: the cosine of nouns' vectors over predicates, with no regard to the sentence.

`cosine-count` weighs a predicate by co-occurrence (Marton et al. 2009; equation 2 of Kajiwara and Yamamoto), and
`cosine-pmi` by pointwise mutual information (Bhagat and Ravichandran 2008; equation 3).
"""

import math

import numpy as np

from wordfit.corpus.index import Index
from wordfit.corpus.noun_contexts import Floats, NounContexts
from wordfit.methods.distributional import Distributional, Scored
from wordfit.methods.target import Target, Wish


class Cosine(Distributional):
    """Candidates are the nouns that have `least_share` of all frames or more, since rare nouns swamp a cosine."""

    def __init__(
        self, name: str, index: Index, *, pmi: bool, least_share: float, by_case: bool = False
    ) -> None:
        super().__init__(name, index, by_case)
        matrix = self._matrix
        self._weights = _pmi(matrix) if pmi else matrix.counts.astype(np.float64)
        self._least = max(1, math.ceil(least_share * matrix.counts.sum()))
        self._nouns = np.flatnonzero(matrix.frequency >= self._least)
        seen = np.flatnonzero(matrix.variety)
        self._lengths = np.zeros(len(matrix.variety))
        self._lengths[seen] = np.sqrt(matrix.sums(seen, self._weights**2))

    @property
    def signature(self) -> str:
        return f"{super().signature}|least-frequency:{self._least}"

    def _score(self, target: Target, noun: int, wish: Wish) -> Scored:
        matrix, nouns = self._matrix, np.union1d(self._nouns, self._users_synonyms(target, wish))
        entries = matrix.entries(nouns)
        products = matrix.vector(noun, self._weights)[matrix.contexts[entries]] * self._weights[entries]
        lengths = self._lengths[nouns] * self._lengths[noun]
        return Scored(nouns, matrix.sums(nouns, products) / np.where(lengths > 0, lengths, 1))


def _pmi(matrix: NounContexts) -> Floats:
    nouns = np.repeat(matrix.frequency, matrix.variety)
    contexts = matrix.context_frequency[matrix.contexts]
    weights: Floats = np.log(matrix.counts / nouns * matrix.counts.sum() / contexts)
    return weights
