"""Example sentences that a learner can read: short, whole, of common words, with few figures and marks."""

import numpy as np

from wordfit.corpus.index import BOUNDARY, Example, Index, Phrase
from wordfit.corpus.kinds import MARK, frequencies, part_codes
from wordfit.languages import Pos
from wordfit.languages.bulk import PART_CODE

_SEEN, _REACH = 40, 16
_BEST_LENGTH, _FRAGMENT = 12, 6
_RARE_SHARE = 1e-6
_CLUTTER = np.zeros(256)
_CLUTTER[[MARK, PART_CODE[Pos.NUMBER], PART_CODE[Pos.NAME]]] = 1.2, 1.2, 0.6


def clean_example(index: Index, phrase: Phrase) -> Example | None:
    """The best of some of a phrase's sentences. They are judged by their word numbers, so only one is read."""
    numbers, places, _ = index.windows(phrase, _REACH, _REACH, _SEEN)
    if not len(places):
        return None
    inside, codes = numbers > BOUNDARY, part_codes(index, numbers)
    lengths = inside.sum(1)
    last = numbers.shape[1] - 1 - inside[:, ::-1].argmax(1)
    rare = frequencies(index, numbers) < _RARE_SHARE * index.tokens
    faults = (
        ((_CLUTTER[codes] + rare) * inside).sum(1)
        + abs(lengths - _BEST_LENGTH) / 4
        + 5 * (inside[:, [0, -1]].sum(1) + (lengths < _FRAGMENT))
        + 5 * (codes[np.arange(len(last)), last] != MARK)  # A heading, or a cell of a table.
    )
    return index.example_at(places[faults.argmin()], len(phrase))
