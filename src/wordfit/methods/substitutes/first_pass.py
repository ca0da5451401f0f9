"""What the model expects in a target's place, asked in several ways."""

import re
from dataclasses import dataclass

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.methods.substitutes.speller import LONGEST, Cells, Pieces, Speller
from wordfit.methods.target import Target

CONTEXT = 20
"""Pieces read on each side of the target."""

VIEWS = ("paired", "masked", "same", "opposite", "sibling")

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
    context = _context(encoder)
    reach = context * _CHARS_A_PIECE
    before, after = (
        _BLANKS.sub(" ", language.for_model(text))
        for text in (
            target.text[max(0, place.start - reach) : place.start],
            target.text[place.end : place.end + reach],
        )
    )
    written = language.fold(target.text[place.start : place.end])
    own = speller.spell(
        written if target.usual in written else written.replace(place.lemma, target.usual)
    ) or (pieces.unknown,)
    return Sentence(
        [pieces.first, *pieces.encode(before.strip())[-context:]],
        own[:context],
        [*pieces.continuation(after.rstrip())[:context], pieces.last],
    )


def expect(encoder: Encoder, sentence: Sentence, target: Target) -> Expectations:
    pieces, original = encoder.pieces, sentence.pieces
    masks = [pieces.mask] * min(len(sentence.own), LONGEST)
    predictions = [
        # Having just read the sentence whole, the model fills the gap with something that means the same.
        _predict(encoder, [*original, *sentence.before[1:]], masks, sentence.after, len(original)),
        _predict(encoder, sentence.before, masks, sentence.after),
    ]
    gloss = target.language.lexicon.gloss(target.number).partition(";")[0]
    for probe in target.language.probes:
        before, after = probe.split("_")
        lead = pieces.encode(before.format(target.usual, gloss=gloss).rstrip())[-_context(encoder) :]
        predictions.append(
            _predict(encoder, [pieces.first, *lead], masks, [*pieces.continuation(after), pieces.last])
        )
    logs = encoder.distributions(np.concatenate(predictions)).reshape(len(VIEWS), -1)
    return Expectations(np.pad(logs, ((0, 0), (0, 1))))


def _predict(
    encoder: Encoder,
    before: list[int],
    masks: list[int],
    after: list[int],
    second_sentence: int | None = None,
) -> Floats:
    """At each mask of a gap of each length. The context reads only `masks`, so all lengths share one pass."""
    passage = Passage([*before, *masks, *after], second_sentence)
    place = range(len(before), len(before) + len(masks))
    gaps = (
        place if size == len(masks) else passage.branch(masks[:1] * size, place)
        for size in range(1, LONGEST + 1)
    )
    return encoder.read(passage, [row for gap in gaps for row in gap])[1]


def _context(encoder: Encoder) -> int:
    """A model with a small window must still hold the sentence twice."""
    return min(CONTEXT, encoder.window // 5 - 4)
