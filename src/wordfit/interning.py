"""Numbering the words of UTF-8 text as they come, with no Python object for each."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordfit.compiled import step

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int64]

FULL = -2
"""What a loop returns once `is_full`. Its caller starts again with a larger table."""
LINE_FEED = 10
_SHORT = 7
_SPARE = 16
_WIDE_SPACE = re.compile(r"[^\S\n]")


class Words(NamedTuple):
    """A hash table. A short word is its own key, so most look-ups read one slot and nothing else."""

    slots: Ints
    """Rows of key and number."""
    text: Bytes
    ends: Ints
    """How many words there are, then 0, then where each word's line in `text` ends."""

    @classmethod
    def sized(cls, data: bytes, attempt: int) -> "Words":
        room = 1 << min(len(data).bit_length() + 6, 19 + 2 * attempt)
        return cls(np.zeros((room, 2), np.int64), np.empty(len(data) + 1, np.uint8), np.zeros(room, np.int64))

    def spelt(self) -> str:
        """The words in the order of their numbers, each with a line feed."""
        return self.text[: self.ends[self.ends[0] + 1]].tobytes().decode()


@step
def is_full(slots: Ints, ends: Ints) -> bool:
    return bool(3 * (ends[0] + _SPARE) > 2 * len(slots))


@step
def add_byte(key: int, byte: int) -> int:
    """A word's key so far. It starts from 1."""
    return (key << 8 | byte) ^ (((key >> 56) & 0xFF) * 0x2545F4914F6CDD1D)


@step
def number_of(data: Bytes, start: int, end: int, key: int, slots: Ints, text: Bytes, ends: Ints) -> int:
    """The number, from 1, of the word at `start:end`."""
    key = key if end - start <= _SHORT else key | -1 << 63
    slot = ((key ^ key >> 29) * 0x2545F4914F6CDD1D >> 32) & (len(slots) - 1)
    while slots[slot, 0]:
        if slots[slot, 0] == key:
            first, at = ends[slots[slot, 1]] if key < 0 else 0, 0
            while key < 0 and at < end - start and text[first + at] == data[start + at]:
                at += 1
            if key > 0 or (at == end - start and text[first + at] == LINE_FEED):
                break
        slot = (slot + 1) & (len(slots) - 1)
    if not slots[slot, 0]:
        ends[0] += 1
        slots[slot, 0], slots[slot, 1], first = key, ends[0], ends[ends[0]]
        for at in range(end - start):
            text[first + at] = data[start + at]
        text[first + end - start] = LINE_FEED
        ends[ends[0] + 1] = first + end - start + 1
    number: int = slots[slot, 1]
    return number


@step
def _split(data: Bytes, slots: Ints, text: Bytes, ends: Ints, tokens: NDArray[np.int32]) -> int:
    at, done = 0, 1
    while at < len(data):
        start, key = at, 1
        while data[at] > 32 or not (data[at] >= 28 or 9 <= data[at] <= 13):
            key = add_byte(key, data[at])
            at += 1
        if at > start:
            if is_full(slots, ends):
                return FULL
            tokens[done] = number_of(data, start, at, key, slots, text, ends)
            done += 1
        if data[at] == LINE_FEED and tokens[done - 1]:
            tokens[done] = 0
            done += 1
        at += 1
    return done


def split_lines(data: bytes) -> tuple[NDArray[np.int32], list[str]]:
    """Number the words of lines that end with a line feed. Word 0 is empty, and stands round each line."""
    size, attempt = FULL, 0
    tokens = np.empty(len(data) + 1, np.int32)
    tokens[0] = 0
    while size == FULL:
        words, attempt = Words.sized(data, attempt), attempt + 1
        size = _split(np.frombuffer(data, np.uint8), *words, tokens)
    spelt = words.spelt()
    if wide := set(_WIDE_SPACE.findall(spelt)):
        for space in wide:
            data = data.replace(space.encode(), b" ")
        return split_lines(data)
    return tokens[:size], ["", *spelt.split()]
