"""How like the target each finalist is, once it stands in the sentence."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.methods.network import Values
from wordfit.methods.substitutes.features import unit
from wordfit.methods.substitutes.first_pass import Sentence
from wordfit.methods.substitutes.speller import Pieces

_STAGES = 3


def likeness_features(
    encoder: Encoder, sentence: Sentence, finalists: Sequence[Pieces], promise: Values
) -> dict[str, ArrayLike]:
    """`promise` is each finalist's logit before this pass."""
    passage, place = Passage(sentence.pieces), sentence.place
    wide = range(place.start - 1, place.stop + 1)
    spans = [
        wide,
        *(passage.branch([sentence.before[-1], *own, sentence.after[0]], wide) for own in finalists),
    ]
    weights = np.exp((promise - promise.max()) / 2) * (1 - np.eye(len(promise)))
    weights /= weights.sum(1, keepdims=True) + 1e-9
    found: dict[str, ArrayLike] = {"promise": promise, "promise lag": promise.max() - promise}
    for stage, states in enumerate(encoder.states(passage, _STAGES), 1):
        # A few channels dwarf the rest and say little of meaning, so each is put on one scale.
        words = states[1:]
        states = (states - words.mean(0)) / (words.std(0) + 1e-3)
        parts = {
            "word": np.stack([states[span.start + 1 : span.stop - 1].mean(0) for span in spans]),
            "left": states[[span[0] for span in spans]],
            "right": states[[span[-1] for span in spans]],
        }
        for part, vectors in parts.items():
            vectors = unit(vectors)
            distances = np.log(1.002 - np.einsum("rd,d->r", vectors[1:], vectors[0]))
            found[f"{part} {stage}"] = distances
            found[f"{part} {stage} lag"] = distances - distances.mean()
            if part == "word":
                among = (np.einsum("rd,sd->rs", vectors[1:], vectors[1:]) * weights).sum(1)
                found[f"{part} {stage} among"] = among - among.mean()
    return found
