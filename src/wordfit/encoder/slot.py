"""Words in a place in a text, as the model's pieces."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wordfit.encoder.pieces import Pieces

_CHARS_A_PIECE = 12
_STAND_IN = "☃"  # It merges with no neighbour, so what follows it is cut as it would be after any word.
_BLANKS = re.compile(r"\s+")


@dataclass(frozen=True, slots=True)
class Slot:
    """The pieces on either side of a place, ends included, and each way of filling it."""

    before: list[int]
    after: list[int]
    fillers: list[tuple[int, ...] | None]
    """None for a word that the model cannot spell."""

    def filled(self, pieces: Sequence[int]) -> list[int]:
        return [*self.before, *pieces, *self.after]

    def place(self, length: int) -> range:
        return range(len(self.before), len(self.before) + length)


def make_slot(pieces: Pieces, versions: Sequence[tuple[str, str, str]], context: int, window: int) -> Slot:
    """Tokenise each (text before, word, text after) whole, and keep `context` shared pieces a side.

    A word may merge with a neighbour, or change it (a, an). Whatever differs between the versions is filler.
    """
    reach = context * _CHARS_A_PIECE
    spelt: dict[int, list[int]] = {}
    left: list[list[int]] = []
    right: list[list[int]] = []
    for i, (before, word, after) in enumerate(versions):
        own = pieces.encode(word)
        if own and pieces.unknown not in own:
            before, after = (
                _BLANKS.sub(" ", before[-reach:]).lstrip(),
                _BLANKS.sub(" ", after[:reach]).rstrip(),
            )
            spelt[i] = pieces.encode(before + word + after)
            left.append(pieces.encode(before.rstrip()))
            right = right or [pieces.encode(_STAND_IN + after)[1:]]
    if not spelt:
        return Slot([], [], [None] * len(versions))
    head = _shared([*left, *spelt.values()])
    tail = _shared([ids[::-1] for ids in (*right, *(ids[len(head) + 1 :] for ids in spelt.values()))])[::-1]
    fillers = [tuple(spelt.get(i, head)[len(head) : -len(tail) or None]) for i in range(len(versions))]
    fitting = [filler if 0 < len(filler) <= window - 2 else None for filler in fillers]
    context = min(context, (window - 2 - max(len(filler or ()) for filler in fitting)) // 2)
    return Slot([pieces.first, *head[max(0, len(head) - context) :]], [*tail[:context], pieces.last], fitting)


def _shared(sequences: list[list[int]]) -> list[int]:
    """The longest prefix of them all."""
    low, high = min(sequences), max(sequences)
    return low[: next((i for i, (a, b) in enumerate(zip(low, high, strict=False)) if a != b), len(low))]
