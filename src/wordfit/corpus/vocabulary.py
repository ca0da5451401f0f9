"""Words and their numbers. A word's number is its rank in code point order, so that rows of words sort
the same way under any file's numbering. Word 0 is empty: it is the sentence boundary."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordfit.compiled import kernel, step
from wordfit.corpus.columns import Columns, Ints, Writer, get, length
from wordfit.interning import LINE_FEED, Bytes

BOUNDARY, UNSEEN = 0, -1
START, END = "<S>", "</S>"
"""The start and the end of a sentence. Keys are in lower case, so no word is spelt like these."""
UNKNOWN = "<UNK>"
"""What n-gram tables put in place of their rarest words."""
_STORED_AS = {START: "", END: "", "": " "}


def as_blob(words: Iterable[str]) -> bytes:
    """Words, each with a line feed after it."""
    return "\n".join([*words, ""]).encode(errors="surrogatepass")


def numbered(words: Sequence[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct words in order, from the boundary on, and the number of each given word among them."""
    import pyarrow as pa
    import pyarrow.compute as pc

    given = pa.array(["", *words], pa.large_string())
    numbers = pc.rank(given, tiebreaker="dense").to_numpy().astype(np.int32) - 1
    firsts = np.empty(numbers.max() + 1, np.int64)
    firsts[numbers] = np.arange(len(numbers))
    return given.take(firsts).to_pylist(), numbers[1:]


def as_arrow(blob: bytes) -> Any:
    import pyarrow as pa
    import pyarrow.compute as pc

    return pc.split_pattern(pa.array([blob[:-1]], pa.large_binary()), b"\n").flatten()


def from_arrow(words: Any) -> bytes:
    import pyarrow as pa
    import pyarrow.compute as pc

    listed = pa.LargeListArray.from_arrays([0, len(words)], words)
    joined: bytes = pc.binary_join(listed, pa.scalar(b"\n", pa.large_binary()))[0].as_py()
    return joined + b"\n"


@kernel
def _hashes(blob: Bytes, out: Ints) -> None:
    word, state = 0, 2166136261
    for byte in blob:  # FNV-1a, 32 bits.
        if byte == LINE_FEED:
            out[word] = state
            word, state = word + 1, 2166136261
        else:
            state = ((state ^ byte) * 16777619) & 0xFFFFFFFF


@kernel
def _fill_slots(hashes: Ints, slots: Ints) -> None:
    for word in range(len(hashes)):
        slot = hashes[word] % len(slots)
        while slots[slot]:
            slot = (slot + 1) % len(slots)
        slots[slot] = word + 1


@step
def _span(text: Bytes, offsets: int, number: int) -> tuple[int, int]:
    """Where a word and its line feed are. It lies within the text even if the file is damaged."""
    start = max(min(get(offsets, number), len(text) - 1), 0)
    return start, max(min(get(offsets, number + 1), len(text)), start + 1)


@kernel
def _look_up(blob: Bytes, text: Bytes, offsets: int, slots: int, out: Ints) -> None:
    _hashes(blob, out)
    start = 0
    for word in range(len(out)):
        size = 1
        while blob[start + size - 1] != LINE_FEED:
            size += 1
        slot, out[word] = out[word], UNSEEN
        for probe in range(length(slots)):
            number = get(slots, (slot + probe) % length(slots)) - 1
            if number < 0:
                break
            offset, end = _span(text, offsets, number)
            same = 0
            while same < size == end - offset and text[offset + same] == blob[start + same]:
                same += 1
            if same == size:
                out[word] = number
                break
        start += size


@kernel
def _spell(numbers: Ints, text: Bytes, offsets: int) -> Bytes:
    size = 0
    for number in numbers:
        start, end = _span(text, offsets, number)
        size += end - start
    out, done = np.empty(size, np.uint8), 0
    for number in numbers:
        start, end = _span(text, offsets, number)
        for offset in range(start, end):
            out[done] = text[offset]
            done += 1
    return out


def write_vocabulary(writer: Writer, blob: bytes) -> None:
    """Store sorted words so that they can be looked up without being loaded."""
    data = np.frombuffer(bytearray(blob), np.uint8)
    ends = np.flatnonzero(data == LINE_FEED) + 1
    hashes, slots = np.empty(len(ends), np.int64), np.zeros(2 * len(ends) + 1, np.int64)
    _hashes(data, hashes)
    _fill_slots(hashes, slots)
    writer.blob("words", blob)
    writer.column("offsets", np.concatenate([[0], ends]))
    writer.column("slots", slots, flat=True)


class Vocabulary:
    def __init__(self, file: Columns) -> None:
        self.file = file
        self._text = file.view("words")
        self._offsets, self._slots = file.address("offsets"), file.address("slots")

    def __len__(self) -> int:
        return self.file.length("offsets") - 1

    def numbers(self, words: Iterable[str]) -> Ints:
        """Each word's number, or `UNSEEN`. `START` and `END` are the boundary."""
        words = list(words)
        blob = as_blob(map(_STORED_AS.get, words, words))
        if blob.count(b"\n") != len(words):
            return self.numbers(word.replace("\n", " ") for word in words)
        return self.numbers_of_blob(blob)

    def rows(self, phrases: Sequence[Sequence[str]], width: int = 1) -> tuple[Ints, Ints]:
        """The phrases as rows of `width` numbers or more, filled out with `UNSEEN`, and their lengths."""
        sizes = np.fromiter(map(len, phrases), np.int64, len(phrases))
        rows = np.full((len(phrases), sizes.max(initial=width)), UNSEEN)
        rows[np.arange(rows.shape[1]) < sizes[:, None]] = self.numbers(chain.from_iterable(phrases))
        return rows, sizes

    def numbers_of_blob(self, blob: bytes) -> Ints:
        out = np.empty(blob.count(b"\n"), np.int64)
        _look_up(np.frombuffer(bytearray(blob), np.uint8), self._text, self._offsets, self._slots, out)
        return out

    def words(self, numbers: Sequence[int] | Ints) -> list[str]:
        """The words with these numbers. The boundary is the empty string."""
        blob = _spell(np.array(numbers, np.int64).ravel(), self._text, self._offsets)
        return blob.tobytes().decode(errors="replace").split("\n")[:-1]
