"""The baseline: the commonest word, whatever the context."""

import math
from collections.abc import Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING

from wordfit.languages import Language
from wordfit.methods.base import Gap, per_gap

if TYPE_CHECKING:
    from wordfit.corpus.index import Index

_UNSEEN, _UNSEEN_COUNT = 1e-9, 0.5


class Frequency:
    name = "frequency"

    def __init__(self, language: Language) -> None:
        self._language = language

    @property
    def signature(self) -> str:
        return f"counts:wordfreq-{version('wordfreq')}"

    def score(self, gaps: Sequence[Gap]) -> list[list[float]]:
        return [
            [math.log(self._language.frequency(word) or _UNSEEN) for word in gap.candidates] for gap in gaps
        ]


class IndexFrequency:
    name = "frequency"

    def __init__(self, index: "Index") -> None:
        self._index = index

    @property
    def signature(self) -> str:
        return f"counts:{self._index.path}"

    def score(self, gaps: Sequence[Gap]) -> list[list[float]]:
        from wordfit.corpus.contexts import word_counts

        counts = word_counts(self._index, [word for gap in gaps for word in gap.candidates])
        return per_gap(
            gaps, [math.log((count or _UNSEEN_COUNT) / (self._index.tokens + 1)) for count in counts]
        )
