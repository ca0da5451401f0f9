"""A rough score for every candidate of every gap in a sentence, from about one pass over it.

The sentence is read as written, and each gap is a branch of masks. The context has seen the written word, so the
scores lean towards it: they serve to pass over the words that are plainly right.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.encoder.slot import Slot, make_slot
from wordfit.methods.base import Gap

_MOST_BRANCH_ROWS = 300
_UNSCORED: Floats = np.zeros(0, np.float32)


@dataclass(frozen=True, slots=True)
class Rough:
    scores: list[Floats]
    """For each candidate, its pieces' log-probabilities. Empty if it or the written word cannot be spelt, or
    if it has no rival."""
    length: int
    """The sentence's, in pieces."""
    state: Floats
    """The written word's hidden states, half and three quarters of the way through the model."""


@dataclass(frozen=True, slots=True)
class _Reading:
    predictions: Floats
    rows: dict[int, slice]
    """Which of them are the masks for a word of each length."""
    state: Floats


def screen(encoder: Encoder, sentences: Sequence[Sequence[Gap]]) -> list[Rough]:
    """One result for each gap of each sentence. A gap's first candidate is the word as written."""
    read = [pair for own in encoder.map(lambda gaps: _read(encoder, gaps), sentences) for pair in own]
    normalisers = iter(
        encoder.normalisers([reading.predictions for _, reading in read if reading and reading.rows])
    )
    found = []
    for slot, reading in read:
        scores = [_UNSCORED] * len(slot.fillers)
        if reading and reading.rows:
            totals = next(normalisers)
            for i, filler in enumerate(slot.fillers):
                if filler:
                    rows = reading.rows[len(filler)]
                    scores[i] = encoder.logits(reading.predictions[rows], filler) - totals[rows]
        found.append(
            Rough(scores, len(slot.filled(slot.fillers[0] or ())), reading.state if reading else _UNSCORED)
        )
    return found


def _read(encoder: Encoder, gaps: Sequence[Gap]) -> list[tuple[Slot, _Reading | None]]:
    slots = [
        make_slot(
            encoder.pieces, [gap.filled(word) for word in gap.candidates], encoder.window, encoder.window
        )
        for gap in gaps
    ]
    # There is one trunk, unless the sentence overflows the model's window.
    by_trunk: dict[tuple[int, ...], list[int]] = {}
    for i, slot in enumerate(slots):
        if slot.fillers[0]:
            by_trunk.setdefault(tuple(slot.filled(slot.fillers[0])), []).append(i)
    readings: dict[int, _Reading] = {}
    for trunk, waiting in by_trunk.items():
        while waiting:
            passage, added = Passage(trunk), []
            while waiting and len(passage.ids) < len(trunk) + _MOST_BRANCH_ROWS:
                i, first = waiting.pop(), len(passage.ids) - len(trunk)
                rows = _add_masks(passage, slots[i], encoder.pieces.mask)
                added.append((i, slice(first, len(passage.ids) - len(trunk)), rows))
            # The first row stands in when there are no masks: the model cannot be asked for no rows.
            states, predictions = encoder.read(passage, range(len(trunk), len(passage.ids)) or [0])
            for i, own, rows in added:
                place = _written_place(slots[i])
                state = np.concatenate([layer[place].mean(0) for layer in states[1:]])
                readings[i] = _Reading(predictions[own], rows, state)
    return [(slot, readings.get(i)) for i, slot in enumerate(slots)]


def _written_place(slot: Slot) -> range:
    return slot.place(len(slot.fillers[0] or ()))


def _add_masks(passage: Passage, slot: Slot, mask: int) -> dict[int, slice]:
    place, rows, done = _written_place(slot), {}, 0
    lengths = {len(filler) for filler in slot.fillers if filler} if len(slot.fillers) > 1 else set()
    for length in sorted(lengths):
        passage.branch([mask] * length, place)
        rows[length] = slice(done, done + length)
        done += length
    return rows
