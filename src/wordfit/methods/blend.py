"""The default with an index: the encoder's scores, moved by the index's counts."""

from collections.abc import Sequence

from wordfit.corpus.contexts import covered
from wordfit.corpus.index import Index
from wordfit.methods.base import ChoiceMethod, Gap
from wordfit.methods.ngram import Ngram

NGRAM_WEIGHT = 0.1
"""Against 1 for the encoder. It is half of what `scripts/fit_choose.py` fits, which costs English a little."""


class Blend:
    name = "blend"

    def __init__(self, neural: ChoiceMethod, index: Index) -> None:
        self._neural, self._index, self._ngram = neural, index, Ngram(index)

    @property
    def signature(self) -> str:
        return f"{self._neural.signature}|{self._ngram.signature}|weight:{NGRAM_WEIGHT}"

    def score(self, gaps: Sequence[Gap]) -> list[list[float | None]]:
        weights = [NGRAM_WEIGHT * covered(self._index, gap.candidates) for gap in gaps]
        return [
            [
                None if score is None else score + weight * counted
                for score, counted in zip(own, others, strict=True)
            ]
            for own, others, weight in zip(
                self._neural.score(gaps), self._ngram.score(gaps), weights, strict=True
            )
        ]
