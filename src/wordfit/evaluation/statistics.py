"""Proportions, with their uncertainty."""

import math
from dataclasses import dataclass
from typing import Self

_Z = 1.959964


@dataclass(frozen=True, slots=True)
class Share:
    """`hits` out of `total`, with Wilson's 95% interval."""

    hits: int
    total: int
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: int, total: int) -> Self:
        if not total:
            return cls(0, 0, 0.0, 0.0, 1.0)
        centre = (hits + _Z**2 / 2) / (total + _Z**2)
        reach = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
        return cls(hits, total, hits / total, max(0.0, centre - reach), min(1.0, centre + reach))

    def __str__(self) -> str:
        return f"{100 * self.value:.1f} ({100 * self.low:.1f}-{100 * self.high:.1f})"
