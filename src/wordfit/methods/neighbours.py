"""How much better a word's neighbours fit beside a rival: `coffee` after `strong`, against after `powerful`."""

from collections.abc import Sequence

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.encoder.slot import Slot, make_slot
from wordfit.languages import Pos, Token
from wordfit.methods.base import Gap

_CONTEXT = 13
_MOST_GAIN = 8.0
_EMPTY_WORDS = (Pos.FUNCTION, Pos.NUMBER, Pos.PUNCTUATION)
# Of the nearest words on the left and right, and the next nearest, two that are far apart are masked at once.
_MASKED_TOGETHER = ((0, 3), (1, 2))

Reading = tuple[Floats, list[int], list[int], list[float]]
"""Predictions; and for each, the hidden piece, its neighbour, and -1 beside the written word or 1 beside the rival."""


def neighbours(tokens: Sequence[Token], start: int, end: int) -> list[Token | None]:
    """The nearest content words on the left and on the right of a span, then the next nearest."""
    words = [token for token in tokens if token.pos not in _EMPTY_WORDS]
    left: list[Token | None] = [*reversed([token for token in words if token.end <= start]), None, None]
    right: list[Token | None] = [*(token for token in words if token.start >= end), None, None]
    return [left[0], right[0], left[1], right[1]]


def neighbour_gains(encoder: Encoder, pairs: Sequence[tuple[Gap, int]]) -> list[list[float]]:
    """For each gap and rival, the change in each of the `neighbours`' log-probability when the rival is put in."""
    readings = encoder.map(lambda pair: _read(encoder, *pair), pairs)
    totals = iter(encoder.normalisers([reading[0] for reading in readings if reading]))
    gains = np.zeros((len(pairs), 4))
    for own, reading in zip(gains, readings, strict=True):
        if reading:
            predictions, pieces, owners, signs = reading
            np.add.at(own, owners, (encoder.logits(predictions, pieces) - next(totals)) * signs)
    found: list[list[float]] = gains.clip(-_MOST_GAIN, _MOST_GAIN).tolist()
    return found


def _read(encoder: Encoder, gap: Gap, rival: int) -> Reading | None:
    versions = [gap.filled(gap.candidates[i]) for i in (0, rival)]
    slot = make_slot(encoder.pieces, versions, encoder.window, encoder.window)
    tokens = neighbours(gap.language.tokenize(gap.text), gap.start, gap.end)
    spans = [_offsets(encoder, gap, slot, token) if token else [] for token in tokens]
    before = [encoder.pieces.first, *slot.before[1:][-_CONTEXT:]]
    after = [*slot.after[:-1][:_CONTEXT], encoder.pieces.last]
    predictions, pieces, owners, signs = [], [], [], []
    for together in _MASKED_TOGETHER:
        hidden = [(owner, offset) for owner in together for offset in spans[owner]]
        for sign, filler in zip((-1.0, 1.0), slot.fillers, strict=True):
            if not hidden or not filler:
                continue
            ids = [*before, *filler, *after]
            rows = [len(before) + offset + (len(filler) if offset >= 0 else 0) for _, offset in hidden]
            masked = [encoder.pieces.mask if row in rows else piece for row, piece in enumerate(ids)]
            predictions.append(encoder.read(Passage(masked), rows)[1])
            pieces += [ids[row] for row in rows]
            owners += [owner for owner, _ in hidden]
            signs += [sign] * len(rows)
    return (np.concatenate(predictions), pieces, owners, signs) if predictions and all(slot.fillers) else None


def _offsets(encoder: Encoder, gap: Gap, slot: Slot, token: Token) -> list[int]:
    """A neighbour's pieces, counted from the gap: -1 is the last before it, and 0 the first after it."""
    first, last = (
        1 + len(encoder.pieces.encode(" ".join(gap.text[:at].split()))) for at in (token.start, token.end)
    )
    rows = range(min(first, last - 1), last)
    if token.end <= gap.start:
        offsets = [row - len(slot.before) for row in rows]
        return [offset for offset in offsets if -min(_CONTEXT - 2, len(slot.before) - 1) <= offset < 0]
    offsets = [row - len(slot.before) - len(slot.fillers[0] or ()) for row in rows]
    return [offset for offset in offsets if 0 <= offset < min(_CONTEXT - 2, len(slot.after) - 1)]
