"""The baseline: the commonest word, whatever the context."""

import math
from collections.abc import Sequence
from importlib.metadata import version

from wordfit.languages import Language
from wordfit.methods.base import Gap

_UNSEEN = 1e-9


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
