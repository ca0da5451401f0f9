"""How out of place a word looks to the model, read off its hidden states by weights that were fitted on swaps."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.languages import Language

FILE_NAME = "probe.json"


@dataclass(frozen=True, slots=True)
class Probe:
    weights: Floats
    bias: float

    def __call__(self, state: Floats) -> float:
        """The log-odds that the word with this state was swapped in."""
        return float((self.weights * state).sum()) + self.bias


@cache
def probe_for(language: Language, model: str) -> Probe:
    """For another model than the one that it was fitted to, it has no opinion."""
    stored = json.loads("".join(language.data(FILE_NAME)))
    if stored["model"] != model:
        return Probe(np.zeros(1, np.float32), 0.0)
    return Probe(np.array(stored["weights"], np.float32), stored["bias"])
