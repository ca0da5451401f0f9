"""From the evidence against a word to a verdict, by weights and bars that scripts/fit_check.py fitted."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from wordfit.languages import Language

FILE_NAME = "misuse.json"


class Charge(Protocol):
    """The case against a word."""

    @property
    def word(self) -> str: ...

    @property
    def features(self) -> Mapping[str, float]: ...

    @property
    def usual(self) -> bool:
        """Whether the best rival is the usual collocate of a word nearby."""


@dataclass(frozen=True, slots=True)
class Bars:
    source: str
    screen: float
    weights: Mapping[str, float]
    general: float
    collocate: float
    """The lead, in nats, that a rival needs if it is the usual collocate of a word nearby."""
    words: Mapping[str, float]
    """What is added for a word that right text brings near the bar more often than most, or less."""

    def score(self, features: Mapping[str, float]) -> float:
        return sum(weight * features[name] for name, weight in self.weights.items())

    def excess(self, charge: Charge) -> float:
        """How far the evidence against a word is above its bar. Above zero, it is reported."""
        if charge.usual:
            return charge.features["margin"] - self.collocate
        return self.score(charge.features) - self.general - self.words.get(charge.word, 0.0)


@cache
def bars(language: Language) -> Bars:
    return Bars(**json.loads("".join(language.data(FILE_NAME))))
