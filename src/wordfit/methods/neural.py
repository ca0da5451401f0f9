"""A candidate's probability under the masked language model.

It gets as many masks as it has pieces, and their log-probabilities are summed from left to right, each piece
being revealed in turn.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.encoder.slot import Slot, make_slot
from wordfit.methods.base import Gap

CONTEXT = 32
"""Pieces read on each side of the gap."""

_NEAR_TIE = 0.5
_MOST_ROWS = 256

View = tuple[int, ...]
"""What stands in the gap while one piece is predicted: the pieces before it, then masks."""

Trunk = Callable[[View, int, int], View]
"""What the context reads in the gap, given a view, the longest filler's length and the mask's id."""


def _own_view(view: View, longest: int, mask: int) -> View:
    return view


def _masks_of_its_length(view: View, longest: int, mask: int) -> View:
    return (mask,) * len(view)


def _masks_for_all(view: View, longest: int, mask: int) -> View:
    return (mask,) * (longest if len(view) + 1 == longest else len(view))


def views(filler: Sequence[int], mask: int) -> list[View]:
    return [(*filler[:i], *[mask] * (len(filler) - i)) for i in range(len(filler))]


@dataclass(frozen=True, slots=True)
class _Reading:
    """The distinct predictions for a slot, and for each candidate's pieces, which prediction is theirs."""

    predictions: Floats
    rows: list[list[int]]


class Neural:
    name = "neural"

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    @property
    def signature(self) -> str:
        return (
            f"model:{self._encoder.name}|path:{'fp32' if self._encoder.exact else 'int8'}|context:{CONTEXT}"
        )

    def slot(self, gap: Gap) -> Slot:
        return make_slot(
            self._encoder.pieces, [gap.filled(word) for word in gap.candidates], CONTEXT, self._encoder.window
        )

    def score(self, gaps: Sequence[Gap]) -> list[list[float | None]]:
        slots = [self.slot(gap) for gap in gaps]
        if self._encoder.exact:
            return self._score(slots, _own_view)
        scores = self._score(slots, _masks_for_all)
        # Sharing one context among lengths moves a score by a little, which matters only in a near tie.
        unsure = [i for i, slot in enumerate(slots) if _is_near_tie(slot, scores[i])]
        for i, again in zip(
            unsure, self._score([slots[i] for i in unsure], _masks_of_its_length), strict=True
        ):
            scores[i] = again
        return scores

    def _score(self, slots: list[Slot], trunk: Trunk) -> list[list[float | None]]:
        encoder = self._encoder
        readings = encoder.map(
            lambda slot: self._read(slot, trunk), [slot for slot in slots if any(slot.fillers)]
        )
        found = zip(readings, encoder.normalisers([reading.predictions for reading in readings]), strict=True)
        return [
            self._sums(slot, *next(found)) if any(slot.fillers) else [None] * len(slot.fillers)
            for slot in slots
        ]

    def _sums(self, slot: Slot, reading: _Reading, normalisers: Floats) -> list[float | None]:
        return [
            float((self._encoder.logits(reading.predictions[rows], filler) - normalisers[rows]).sum())
            if filler
            else None
            for filler, rows in zip(slot.fillers, reading.rows, strict=True)
        ]

    def _read(self, slot: Slot, trunk: Trunk) -> _Reading:
        mask = self._encoder.pieces.mask
        wanted = [views(filler or (), mask) for filler in slot.fillers]
        longest = max(map(len, wanted))
        by_trunk: dict[View, list[View]] = {}
        for view in dict.fromkeys(view for own in wanted for view in own):
            by_trunk.setdefault(trunk(view, longest, mask), []).append(view)
        predictions: dict[View, Floats] = {}
        for shared, waiting in by_trunk.items():
            while waiting:
                passage, place = Passage(slot.filled(shared)), slot.place(len(shared))
                rows: dict[View, int] = {}
                while waiting and (not rows or len(passage.ids) < _MOST_ROWS):
                    view = waiting.pop()
                    rows[view] = (place if view == shared else passage.branch(view, place))[view.index(mask)]
                predictions.update(
                    zip(rows, self._encoder.read(passage, list(rows.values()))[1], strict=True)
                )
        order = {view: i for i, view in enumerate(predictions)}
        return _Reading(
            np.stack(list(predictions.values())), [[order[view] for view in own] for own in wanted]
        )


def _is_near_tie(slot: Slot, scores: Sequence[float | None]) -> bool:
    ranked = sorted(score for score in scores if score is not None)
    return len({len(filler) for filler in slot.fillers if filler}) > 1 and ranked[-1] - ranked[-2] < _NEAR_TIE
