"""Sorting suffixes and counting n-grams, beside tokengrams on the same tokens.

python benchmarks/index_tokengrams.py DATA INDEX
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from index_data import token_stream, watch
from index_peers import import_peer
from numpy.lib.stride_tricks import sliding_window_view

from wordfit.corpus.columns import Ints
from wordfit.corpus.contexts import cut
from wordfit.corpus.shard import sort_suffixes
from wordfit.files.text import read_lines
from wordfit.indexes import Index

QUERIES = 100_000
WIDE = 1 << 24
"""A vocabulary size that makes tokengrams read 32-bit tokens."""


def ngrams_of(tokens: Ints, size: int) -> Ints:
    rows = sliding_window_view(tokens, size)[
        np.random.default_rng(0).integers(0, len(tokens) - size, QUERIES)
    ]
    found: Ints = rows[(rows > 0).all(axis=1)]
    return found


def compare_counts(index: Index, peer: Any, label: str, rows: Ints) -> None:
    queries = rows.tolist()
    for _ in range(2):  # The first round brings both indexes into memory.
        counts, ours = watch(lambda: index.counts_of(rows))
        expected, theirs = watch(lambda: list(map(peer.count, queries)))
    assert counts.tolist() == expected
    print(
        f"{label}: {len(rows) / ours:,.0f} a second; tokengrams {len(rows) / theirs:,.0f} ({theirs / ours:.1f}x)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("index", type=Path)
    options = parser.parse_args()
    tokengrams = import_peer("tokengrams")
    index = Index(options.index)
    tokens = np.concatenate(list(token_stream(index)))
    narrow = tokens.astype(np.int32)
    sort_suffixes(narrow[:100])
    _, ours = watch(lambda: sort_suffixes(narrow))
    with tempfile.TemporaryDirectory() as scratch:
        narrow.tofile(file := f"{scratch}/tokens")
        peer, theirs = watch(lambda: tokengrams.InMemoryIndex.from_token_file(file, vocab=WIDE))
    print(f"sorting {len(tokens):,} suffixes: {ours:.1f} s; tokengrams {theirs:.1f} s ({theirs / ours:.1f}x)")

    lines = [
        line.strip() for line in read_lines(options.data / "clean" / f"{index.language.code}-news.txt.xz")
    ]
    news = index.vocabulary.numbers(key for keys in cut(index, lines) for key in [*keys, ""])
    for size in (2, 3, 5):
        compare_counts(index, peer, f"{size}-grams of the corpus", ngrams_of(tokens, size))
        compare_counts(index, peer, f"{size}-grams of other text", ngrams_of(news, size))


if __name__ == "__main__":
    main()
