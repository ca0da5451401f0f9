"""A shard: some sentences as written, as tokens, and as a suffix array, with the frames found in them."""

import sys

import numpy as np

from wordfit.compiled import kernel
from wordfit.corpus import runs
from wordfit.corpus.columns import Columns, Ints, Writer
from wordfit.corpus.manifest import NGRAMS, ORDER
from wordfit.corpus.runs import Cells
from wordfit.corpus.vocabulary import BOUNDARY, as_blob, numbered
from wordfit.languages.bulk import PARTS, Analysis

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SORT_DEPTH = 7
_BLOCK_SENTENCES = 1024


@kernel
def _extend(tokens: Cells, starts: Ints, order: Cells, out: Cells) -> None:
    """From suffixes sorted to some depth, those sorted one deeper: each goes one token back."""
    ahead = np.empty(256, np.int32)
    for base in range(0, len(order), len(ahead)):
        size = min(len(ahead), len(order) - base)
        for at in range(size):  # Apart from the writes, so that the reads' cache misses overlap.
            ahead[at] = tokens[order[base + at] - 1]
        for at in range(size):
            position = order[base + at]
            out[starts[ahead[at]]] = position - 1 if position else len(order) - 1
            starts[ahead[at]] += 1


def sort_suffixes(tokens: Cells) -> tuple[Cells, Ints]:
    """Positions in the order of the `SORT_DEPTH` tokens from each, and where each word's begin."""
    starts = runs.bucket_starts(tokens)
    order, spare = np.arange(len(tokens), dtype=np.int32), np.empty(len(tokens), np.int32)
    for _ in range(SORT_DEPTH):
        _extend(tokens, starts.copy(), order, spare)
        order, spare = spare, order
    return order, starts


@kernel
def _rows(tokens: Cells, order: Cells, cells: Cells, counts: Ints) -> int:
    ahead = np.empty((256, ORDER), np.int32)
    done = -1
    for base in range(0, len(order), len(ahead)):
        size = min(len(ahead), len(order) - base)
        for at in range(size):
            inside = 1
            for place in range(ORDER):
                token = tokens[min(order[base + at] + place, len(tokens) - 1)]
                ahead[at, place] = (token + 1) * inside
                inside &= (token != BOUNDARY) | (place == 0)
        for at in range(size):
            new = done < 0
            for place in range(ORDER):
                new |= ahead[at, place] != cells[place, max(done, 0)]
            done += new
            for place in range(ORDER):
                cells[place, done] = ahead[at, place]
            counts[done] += 1
    return done + 1


def _write_ngrams(writer: Writer, words: bytes, tokens: Cells, order: Cells) -> None:
    """The run of what follows each position, up to the sentence's end."""
    cells, counts = np.empty((ORDER, len(order)), np.int32), np.zeros(len(order), np.int64)
    size = _rows(tokens, order, cells, counts)
    writer.blob(runs.WORDS, words)
    runs.write_run(writer, NGRAMS, cells[:, :size], counts[:size])


def write_shard(writer: Writer, run: Writer, sentences: list[str], analysis: Analysis) -> int:
    """Write a shard, and its n-grams to `run`. Returns the number of words and marks."""
    words, numbers = numbered(analysis.keys)
    tokens = numbers[analysis.tokens]
    order, starts = sort_suffixes(tokens[:-1])
    blob = as_blob(words)
    writer.blob(runs.WORDS, blob)
    writer.column("tokens", tokens, flat=True)
    writer.column("suffixes", order, flat=True)
    writer.column("buckets", np.pad(starts, (0, len(words) + 1 - len(starts)), "edge"))
    writer.column("sentences", np.flatnonzero(analysis.tokens == BOUNDARY))

    tagged = np.bincount(tokens * len(PARTS) + analysis.parts)
    writer.column("parts.keys", np.flatnonzero(tagged))
    writer.column("parts.counts", tagged[tagged > 0])
    runs.write_links(writer, analysis)

    blocks = [
        zstd.compress("\n".join(sentences[start : start + _BLOCK_SENTENCES]).encode())
        for start in range(0, len(sentences), _BLOCK_SENTENCES)
    ]
    writer.blob("text", b"".join(blocks))
    writer.column("blocks", np.cumsum([0, *map(len, blocks)]))
    _write_ngrams(run, blob, tokens, order)
    return len(tokens) - len(sentences) - 1


def rewrite_run(file: Columns, run: Writer) -> None:
    """Write the n-grams of a finished shard again. They are too large to keep."""
    tokens, order = (file.read(name).astype(np.int32) for name in ("tokens", "suffixes"))
    _write_ngrams(run, file.blob(runs.WORDS), tokens, order)


def read_sentence(file: Columns, number: int) -> str:
    block, line = divmod(number, _BLOCK_SENTENCES)
    start, end = file.read("blocks", block, block + 2).tolist()
    try:
        return zstd.decompress(file.blob("text", start, end)).split(b"\n", line + 1)[line].decode()
    except (zstd.ZstdError, IndexError) as error:
        raise ValueError(str(error)) from None
