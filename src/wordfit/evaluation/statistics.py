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


def sign_test(wins: int, total: int) -> float:
    """The exact two-sided p of `wins` among `total` tosses of a fair coin."""
    scale = math.lgamma(total + 1) - total * math.log(2)
    tail = range(min(wins, total - wins) + 1)
    return min(1.0, 2 * sum(math.exp(scale - math.lgamma(k + 1) - math.lgamma(total - k + 1)) for k in tail))
