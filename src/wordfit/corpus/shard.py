"""A shard: some sentences as written, as tokens, and as a suffix array, with the frames found in them."""

import sys
from itertools import pairwise

import numpy as np

from wordfit.compiled import AHEAD, kernel, prefetch, step
from wordfit.corpus import runs
from wordfit.corpus.columns import Columns, Ints, Writer
from wordfit.corpus.manifest import NGRAMS, ORDER
from wordfit.corpus.runs import Cells
from wordfit.corpus.vocabulary import BOUNDARY, as_blob, numbered
from wordfit.interning import LINE_FEED, Bytes
from wordfit.languages.bulk import PARTS, Analysis

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SORT_DEPTH = 7
_SPACE = ord(" ")
_BLOCK_SENTENCES = 256
"""Compressed together. Any power of two will do: a reader works it out from the number of blocks."""


@kernel
def _extend(tokens: Cells, starts: Cells, order: Cells, out: Cells) -> None:
    """From suffixes sorted to some depth, those sorted one deeper: each goes one token back."""
    for at in range(len(order)):
        prefetch(tokens, order[min(at + AHEAD, len(order) - 1)] - 1)
        position = (order[at] or len(order)) - 1
        place = starts[np.uint32(tokens[np.uint32(position)])]
        starts[np.uint32(tokens[np.uint32(position)])] = place + 1
        out[np.uint32(place)] = position


def sort_suffixes(tokens: Cells) -> tuple[Cells, Ints]:
    """Positions in the order of the `SORT_DEPTH` tokens from each, and where each word's begin."""
    starts = runs.bucket_starts(tokens)
    order, spare = np.arange(len(tokens), dtype=np.int32), np.empty(len(tokens), np.int32)
    for _ in range(SORT_DEPTH):
        _extend(tokens, starts.astype(np.int32), order, spare)
        order, spare = spare, order
    return order, starts


@kernel
def _rows(tokens: Cells, order: Cells, cells: Cells, starts: Cells) -> int:
    """The distinct 5-grams in order, and the first suffix of each. `tokens` are numbered from 1."""
    size = high = low = last = 0
    for at in range(len(order)):
        prefetch(tokens, order[min(at + AHEAD, len(order) - 1)])
        prefetch(tokens, order[min(at + AHEAD, len(order) - 1)] + 4)
        position, row = np.int64(np.uint32(order[at])), np.uint32(size)
        first, second = tokens[position], tokens[position + 1]
        third = tokens[position + 2] & (1 - second) >> 63  # Masks: nothing follows a boundary.
        fourth = tokens[position + 3] & (1 - third) >> 63
        fifth = tokens[position + 4] & (1 - fourth) >> 63
        cells[0, row], cells[1, row], cells[2, row], cells[3, row], cells[4, row] = (
            first,
            second,
            third,
            fourth,
            fifth,
        )
        starts[row] = at
        size += ((first << 32 | second) ^ high | (third << 32 | fourth) ^ low | fifth ^ last) != 0
        high, low, last = first << 32 | second, third << 32 | fourth, fifth
    starts[size] = len(order)
    return size


def _write_ngrams(writer: Writer, words: bytes, tokens: Cells, order: Cells) -> None:
    """The run of what follows each position, up to the sentence's end."""
    cells, starts = np.empty((ORDER, len(order)), np.int32), np.empty(len(order) + 1, np.int32)
    size = _rows(np.pad(tokens + 1, (0, ORDER)), order, cells, starts)
    writer.blob(runs.WORDS, words)
    runs.write_run(writer, NGRAMS, cells[:, :size], np.diff(starts[: size + 1]))


@step
def _past(lines: Bytes, at: int, words: Bytes, start: int) -> int:
    """Where the word at `start` ends, if it stands in the lines at `at`; otherwise -1."""
    while words[np.uint64(start)] != LINE_FEED:
        if lines[np.uint64(at)] != words[np.uint64(start)]:
            return -1
        at, start = at + 1, start + 1
    return at


@kernel
def _blank_spelt(
    lines: Bytes, ends: Ints, words: Bytes, starts: Ints, tokens: Cells, bounds: Ints, spaced: bool
) -> int:
    """Empty the lines that are just their keys, spaced or not. Returns the size that is left."""
    size = 0
    for line in range(len(ends) - 1):
        at = ends[line]
        for position in range(bounds[line] + 1, bounds[line + 1]):
            if spaced and at > ends[line]:
                at = at + 1 if lines[at] == _SPACE else -1
            at = _past(lines, at, words, starts[tokens[position]]) if at >= 0 else -1
            if at < 0:
                break
        for offset in range(at if at == ends[line + 1] - 1 else ends[line], ends[line + 1]):
            lines[np.uint64(size)] = lines[np.uint64(offset)]
            size += 1
    return size


def _line_starts(data: Bytes) -> Ints:
    return np.append(0, np.flatnonzero(data == LINE_FEED) + 1)


def _write_text(writer: Writer, text: bytes, blob: bytes, tokens: Cells, spaced: bool) -> None:
    lines, words = (np.frombuffer(bytearray(data), np.uint8) for data in (text, blob))
    ends, bounds = _line_starts(lines), np.flatnonzero(tokens == BOUNDARY)
    assert len(ends) == len(bounds), "each line is a sentence"
    lines = lines[: _blank_spelt(lines, ends, words, _line_starts(words), tokens, bounds, spaced)]
    cuts = [*_line_starts(lines)[:-1:_BLOCK_SENTENCES].tolist(), len(lines)]
    blocks = [zstd.compress(lines[start:end].data, level=2) for start, end in pairwise(cuts)]
    writer.column("sentences", bounds)
    writer.blob("text", b"".join(blocks))
    writer.column("blocks", np.cumsum([0, *map(len, blocks)]))


def write_shard(writer: Writer, run: Writer, lines: bytes, analysis: Analysis, spaced: bool) -> None:
    """Write a shard of the sentences that are the `lines`, and its n-grams to `run`."""
    words, numbers = numbered(analysis.keys)
    tokens = numbers[analysis.tokens]
    order, starts = sort_suffixes(tokens[:-1])
    blob = as_blob(words)
    writer.blob(runs.WORDS, blob)
    writer.column("tokens", tokens, flat=True)
    writer.column("suffixes", order, flat=True)
    writer.column("buckets", np.pad(starts, (0, len(words) + 1 - len(starts)), "edge"))

    tagged = np.bincount(tokens * len(PARTS) + analysis.parts)
    writer.column("parts.keys", np.flatnonzero(tagged))
    writer.column("parts.counts", tagged[tagged > 0])
    runs.write_links(writer, analysis)
    _write_text(writer, lines, blob, tokens, spaced)
    _write_ngrams(run, blob, tokens, order)


def rewrite_run(file: Columns, run: Writer) -> None:
    """Write the n-grams of a finished shard again. They are too large to keep."""
    tokens, order = (file.read(name).astype(np.int32) for name in ("tokens", "suffixes"))
    _write_ngrams(run, file.blob(runs.WORDS), tokens, order)


def read_sentence(file: Columns, number: int) -> str:
    """A sentence as it was written, or nothing if its keys spell it."""
    sentences, blocks = file.length("sentences") - 1, file.length("blocks") - 1
    block, line = divmod(number, 1 << ((sentences - 1) // blocks).bit_length())
    start, end = file.read("blocks", block, block + 2).tolist()
    try:
        return zstd.decompress(file.blob("text", start, end)).split(b"\n", line + 1)[line].decode().strip()
    except (zstd.ZstdError, IndexError) as error:
        raise ValueError(str(error)) from None
