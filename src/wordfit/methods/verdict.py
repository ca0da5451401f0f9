"""From the evidence against a word to a verdict, by weights and bars that scripts/fit_check.py fitted."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from wordfit.languages import Language
from wordfit.methods.misuse import Doubt

FILE_NAME = "misuse.json"


@dataclass(frozen=True, slots=True)
class Bars:
    source: str
    screen: float
    weights: Mapping[str, float]
    general: float
    named: float
    """For the words of the named sets, which are few, and so can each be allowed more false alarms."""
    collocate: float
    """For a rival that is known to go with a word nearby."""
    words: Mapping[str, float]
    """What is added for a word that right text brings near the bar more often than most, or less."""

    def score(self, features: Mapping[str, float]) -> float:
        return sum(weight * features[name] for name, weight in self.weights.items())

    def excess(self, doubt: Doubt) -> float:
        """How far the evidence is above the bar for this word. Above zero, it is reported."""
        lemmas, score = doubt.use.lemmas, self.score(doubt.features)
        if lemmas[doubt.rivals[0][0]] in doubt.use.usual:
            return score - self.collocate
        return score - (self.named if doubt.use.named else self.general) - self.words.get(lemmas[0], 0.0)


@cache
def bars(language: Language) -> Bars:
    return Bars(**json.loads("".join(language.data(FILE_NAME))))
