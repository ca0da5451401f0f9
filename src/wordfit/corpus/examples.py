"""Example sentences that a learner can read: short, whole, of common words, with few figures and marks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordfit.compiled import kernel
from wordfit.corpus.columns import Ints
from wordfit.corpus.derived import per_index
from wordfit.corpus.index import BOUNDARY, Example, Index, Phrase
from wordfit.corpus.kinds import MARK, frequencies, part_codes
from wordfit.languages import Pos
from wordfit.languages.bulk import PART_CODE, Mask

Faults = NDArray[np.float32]

_SEEN, _REACH = 32, 16
_BEST_LENGTH, _FRAGMENT = 12, 6
_RARE_SHARE = 1e-6
_REGION_WORDS = 1 << 18
_CLUTTER = np.zeros(256, np.float32)
_CLUTTER[[MARK, PART_CODE[Pos.NUMBER], PART_CODE[Pos.NAME]]] = 1.2, 1.2, 0.6
_GRAVE = 5
"""The fault of a fragment, a heading, or a sentence that runs on out of reach."""


class _Known(NamedTuple):
    """What is worked out once for an index."""

    word_faults: Faults
    marks: Mask
    tags: dict[tuple[int, int], str]
    """The language tag, which tells the script, of each region of each shard that has been looked at."""


def clean_example(index: Index, phrase: Phrase, tag: str) -> Example | None:
    """The best of some of a phrase's sentences. They are judged by their word numbers, so only one is read.

    Unless it is much worse, it comes from a part of the corpus that has this language `tag`.
    """
    numbers, places, _ = index.windows(phrase, _REACH, _REACH, _SEEN)
    if not len(places):
        return None
    known = _known(index)
    faults = _faults(numbers, known.word_faults, known.marks)
    best = places[faults.argmin()]
    if tag != index.language.code:
        good = faults.argsort(kind="stable")[: np.count_nonzero(faults < faults.min() + 3 * _GRAVE)]
        best = next((place for place in places[good].tolist() if _tag_near(index, *place) == tag), best)
    return index.example_at(best, len(phrase))


@per_index
def _known(index: Index) -> _Known:
    numbers = np.arange(len(index.vocabulary))
    codes, rare = part_codes(index, numbers), frequencies(index, numbers) < _RARE_SHARE * index.tokens
    return _Known(_CLUTTER[codes] + rare, np.equal(codes, MARK), {})


def _tag_near(index: Index, shard: int, position: int) -> str:
    tags, region = _known(index).tags, position // _REGION_WORDS
    if (shard, region) not in tags:
        tags[shard, region] = index.language.tag(index.example_at((shard, region * _REGION_WORDS), 1).text)
    return tags[shard, region]


@kernel
def _faults(windows: Ints, word_faults: Faults, marks: Mask) -> Faults:
    faults = np.zeros(len(windows), np.float32)
    for row, window in enumerate(windows):
        length = last = 0
        for word in window:
            if BOUNDARY < word < len(marks):
                length, last = length + 1, word
                faults[row] += word_faults[word]
        grave = (window[0] > BOUNDARY) + (window[-1] > BOUNDARY) + (length < _FRAGMENT) + (not marks[last])
        faults[row] += abs(length - _BEST_LENGTH) / 4 + _GRAVE * grave
    return faults
