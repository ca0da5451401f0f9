"""What the model reads in one pass: a text, and any number of alternatives for places in it."""

from collections.abc import Sequence

import numpy as np

from wordfit.encoder.arrays import Floats

_UNSEEN = -1e4


class Passage:
    """A trunk of pieces, and branches off it.

    A branch reads the trunk, but neither the trunk nor another branch reads it. So an alternative for one place
    costs its own few pieces, and not the whole sentence again.
    """

    def __init__(self, trunk: Sequence[int], second_sentence: int | None = None) -> None:
        self.ids = list(trunk)
        self.positions = list(range(len(trunk)))
        self.types = [int(second_sentence is not None and i >= second_sentence) for i in self.positions]
        self.trunk_length = len(trunk)
        self.branches: list[tuple[range, range]] = []

    def branch(self, ids: Sequence[int], place: range, *, sees_place: bool = False) -> range:
        """Add pieces that stand in for the trunk's at `place`. Returns their rows."""
        rows = range(len(self.ids), len(self.ids) + len(ids))
        self.ids += ids
        self.positions += [min(place.start + i, self.trunk_length - 1) for i in range(len(ids))]
        self.types += [self.types[place.start]] * len(ids)
        self.branches.append((rows, range(0) if sees_place else place))
        return rows

    def hidden(self) -> Floats:
        """The attention bias: for each row, zero at the rows that it reads."""
        bias = np.full((len(self.ids), len(self.ids)), _UNSEEN, np.float32)
        bias[:, : self.trunk_length] = 0
        for rows, place in self.branches:
            bias[rows.start : rows.stop, rows.start : rows.stop] = 0
            bias[rows.start : rows.stop, place.start : place.stop] = _UNSEEN
        return bias
