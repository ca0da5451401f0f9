"""What the model expects in a target's place, asked in several ways."""

import re
from dataclasses import dataclass

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.methods.substitutes.speller import LONGEST, MASKS, Cells, Pieces, Speller
from wordfit.methods.target import Target

CONTEXT = 20
"""Pieces read on each side of the target."""

VIEWS = ("paired", "hinted", "masked", "same", "opposite", "sibling")

_CHARS_A_PIECE = 10
_BLANKS = re.compile(r"\s+")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A target's context, as pieces."""

    before: list[int]
    own: Pieces
    after: list[int]

    @property
    def pieces(self) -> list[int]:
        return [*self.before, *self.own, *self.after]

    @property
    def place(self) -> range:
        return range(len(self.before), len(self.before) + len(self.own))


@dataclass(frozen=True, slots=True)
class Expectations:
    """For each view, every piece's log-probability at each mask, flattened, and then a zero for padding."""

    logs: Floats

    def of(self, cells: Cells) -> Floats:
        """By view, piece and word."""
        return self.logs.take(cells, axis=1)


def read_sentence(encoder: Encoder, speller: Speller, target: Target) -> Sentence:
    language, pieces, place = target.language, encoder.pieces, target.place
    context = min(CONTEXT, encoder.window // 5 - 4)
    reach = context * _CHARS_A_PIECE
    before, after = (
        _BLANKS.sub(" ", language.for_model(text))
        for text in (
            target.text[max(0, place.start - reach) : place.start],
            target.text[place.end : place.end + reach],
        )
    )
    written = language.fold(target.text[place.start : place.end])
    own = speller.spell(written.replace(place.lemma, target.usual)) or (pieces.unknown,)
    return Sentence(
        [pieces.first, *pieces.encode(before.strip())[-context:]],
        own[:context],
        [*pieces.continuation(after.rstrip())[:context], pieces.last],
    )


def expect(encoder: Encoder, sentence: Sentence, target: Target) -> Expectations:
    pieces = encoder.pieces
    original, masks = sentence.pieces, [pieces.mask] * min(len(sentence.own), LONGEST)
    second = len(original) + len(sentence.before) - 1
    paired = Passage([*original, *sentence.before[1:], *masks, *sentence.after], len(original))
    asked = [
        (paired, range(second, second + len(masks)), True),
        (Passage(original), sentence.place, False),
        (
            Passage([*sentence.before, *masks, *sentence.after]),
            range(sentence.place.start, sentence.place.start + len(masks)),
            True,
        ),
    ]
    for probe in target.language.probes:
        before, after = probe.split("_")
        lead = [pieces.first, *pieces.encode(before.format(target.usual).rstrip())[-CONTEXT:]]
        trunk = [*lead, *masks, *pieces.continuation(after), pieces.last]
        asked.append((Passage(trunk), range(len(lead), len(lead) + len(masks)), True))
    predictions = [_predict(encoder, *question) for question in asked]
    logs = encoder.distributions(np.concatenate(predictions)).reshape(len(asked), -1)
    return Expectations(np.pad(logs, ((0, 0), (0, 1))))


def _predict(encoder: Encoder, passage: Passage, place: range, is_masked: bool) -> Floats:
    rows = [
        row
        for length in range(1, LONGEST + 1)
        for row in (
            place
            if is_masked and length == len(place)
            else passage.branch([encoder.pieces.mask] * length, place)
        )
    ]
    assert len(rows) == MASKS
    return encoder.read(passage, rows)[1]
