"""Proportions and means, with their uncertainty."""

import math
import statistics
from collections import Counter
from collections.abc import Hashable, Sequence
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
        return str(Mean(self.value, self.low, self.high))


@dataclass(frozen=True, slots=True)
class Mean:
    """The mean of scores from 0 to 1, with its 95% interval: Wilson's if each is 0 or 1, or else the normal one."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, scores: Sequence[float]) -> Self:
        if set(scores) <= {0, 1}:
            share = Share.of(int(sum(scores)), len(scores))
            return cls(share.value, share.low, share.high)
        mean = statistics.fmean(scores)
        reach = _Z * statistics.stdev(scores) / math.sqrt(len(scores)) if len(scores) > 1 else 1.0
        return cls(mean, max(0.0, mean - reach), min(1.0, mean + reach))

    def __str__(self) -> str:
        return f"{100 * self.value:.1f} ({100 * self.low:.1f}-{100 * self.high:.1f})"


@dataclass(frozen=True, slots=True)
class PairedTest:
    """The exact binomial test, on the cases in a file that just one of two methods gets right."""

    file: str
    first: str
    second: str
    only_first: int
    only_second: int
    p: float

    @classmethod
    def of(cls, file: str, first: str, second: str, right: Sequence[bool], other: Sequence[bool]) -> Self:
        wins = [one for one, two in zip(right, other, strict=True) if one != two]
        return cls(file, first, second, sum(wins), len(wins) - sum(wins), sign_test(sum(wins), len(wins)))

    def __str__(self) -> str:
        counts = (
            f"{self.first} alone is right {self.only_first} times, {self.second} alone {self.only_second}"
        )
        return f"{counts}: p = {self.p:.2g}"


def sign_test(wins: int, total: int) -> float:
    """The exact two-sided p of `wins` among `total` tosses of a fair coin."""
    scale = math.lgamma(total + 1) - total * math.log(2)
    tail = range(min(wins, total - wins) + 1)
    return min(1.0, 2 * sum(math.exp(scale - math.lgamma(k + 1) - math.lgamma(total - k + 1)) for k in tail))


def fleiss_kappa(ratings: Sequence[Sequence[Hashable]]) -> float | None:
    """Agreement beyond chance, from each item's ratings by the same raters. None where it is not defined."""
    raters = len(ratings[0]) if ratings else 0
    totals = Counter(rating for item in ratings for rating in item)
    if raters < 2 or len(totals) < 2:
        return None
    agreeing = sum(count * (count - 1) for item in ratings for count in Counter(item).values())
    observed = agreeing / (len(ratings) * raters * (raters - 1))
    expected = sum((count / totals.total()) ** 2 for count in totals.values())
    return (observed - expected) / (1 - expected)
