"""Small operations on arrays of word numbers."""

import numpy as np
from numpy.typing import NDArray

from wordfit.corpus.columns import Ints
from wordfit.corpus.tables import Rows

_ODD = np.uint64(0x9E3779B97F4A7C15)


def row_hashes(numbers: Ints) -> NDArray[np.uint64]:
    """Sorting these is far quicker than sorting the rows."""
    hashes = np.zeros(len(numbers), np.uint64)
    for column in numbers.T:
        hashes = (hashes ^ column.astype(np.uint64)) * _ODD
        hashes ^= hashes >> np.uint64(29)
    return hashes


def distinct_rows(numbers: Ints) -> Rows:
    """Each different row, with how many there are of it."""
    hashes = row_hashes(numbers)
    order = np.argsort(hashes)
    starts = np.flatnonzero(np.diff(hashes[order], prepend=~hashes[order[:1]]))
    return Rows(numbers[order[starts]], np.diff(starts, append=len(numbers)))


def stretches(starts: Ints, sizes: Ints) -> Ints:
    """The places in each stretch, one stretch after another."""
    places: Ints = np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
    return places
