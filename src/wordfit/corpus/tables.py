"""Reading a table: counted rows of word numbers, stored as a trie that is cut into parts by first word."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from wordfit.compiled import kernel, step
from wordfit.corpus.columns import Columns, Ints, get, lower_bound
from wordfit.corpus.manifest import CUTOFF, TableEntry
from wordfit.workers import in_threads, shares

_ROWS_A_SHARE = 8192
_FIELDS = ("words", "counts", "children", "missing")
_WORDS, _COUNTS, _CHILDREN, _MISSING = range(4)


class Rows(NamedTuple):
    """Rows of word numbers, with a count each."""

    numbers: Ints
    counts: Ints


class Walk(NamedTuple):
    """What is known of each prefix of each row. All are 0 from the first word that is not in the table."""

    counts: Ints
    missing: Ints
    """The prefix's count, less the counts of its continuations that reach the cut-off."""
    nodes: Ints


@step
def _missing(columns: Ints, part: int, level: int, node: int, cutoff: int) -> int:
    missing = get(columns[part, level, _MISSING], node)
    if cutoff != CUTOFF:
        children = columns[part, level, _CHILDREN]
        for child in range(get(children, node), get(children, node + 1)):
            count = get(columns[part, level + 1, _COUNTS], child)
            missing += count * ((count >= CUTOFF) - (count >= cutoff))
    return missing


@step
def _child(columns: Ints, part: int, level: int, node: int, word: int) -> int:
    """The node on `level` that adds a word to a node of the level above, or -1."""
    children, words = columns[part, level - 1, _CHILDREN], columns[part, level, _WORDS]
    end = get(children, node + 1)
    node = lower_bound(words, get(children, node), end, word)
    return node if node < end and get(words, node) == word else -1


@kernel
def _walk(
    columns: Ints, parts: Ints, roots: Ints, rows: Ints, cutoff: int, out: Ints, share: tuple[int, int]
) -> None:
    """Where a row starts as the one before it does, that one's steps are not taken again."""
    depth, reached = columns.shape[1], 0
    for row in range(share[0], share[1]):
        part, level, width = parts[row], 0, min(rows.shape[1], depth)
        while level < reached and rows[row, level] == rows[row - 1, level]:
            for field in range(3):
                out[field, row, level] = out[field, row - 1, level]
            level += 1
        while level < width and rows[row, level] >= 0:
            node = (
                _child(columns, part, level, out[2, row, level - 1], rows[row, level])
                if level
                else roots[row]
            )
            if node < 0:
                break
            out[0, row, level], out[2, row, level] = get(columns[part, level, _COUNTS], node), node
            if cutoff and level + 1 < depth:
                out[1, row, level] = _missing(columns, part, level, node, cutoff)
            level += 1
        reached = level


def _addresses(file: Columns, level: int) -> list[int]:
    """A level's columns. Its counts stand in for any that it lacks, so that every address is safe to read."""
    names = (f"{level}.{field}" for field in _FIELDS)
    return [file.address(name if name in file else f"{level}.counts") for name in names]


class Table:
    def __init__(self, entry: TableEntry, files: Sequence[Columns]) -> None:
        self.depth, self.floor, self.total = len(entry.rows), entry.floor, entry.total
        self.sizes = entry.rows
        """How many rows it has of each length."""
        self._files, self._bounds = files, np.array(entry.bounds, np.int64)
        self._columns = np.array(
            [[_addresses(file, n) for n in range(self.depth)] for file in files], np.int64
        )

    def walk(self, rows: Ints, cutoff: int = 0) -> Walk:
        """Follow rows of word numbers, each up to its first negative one. Missing counts need a `cutoff`."""
        parts = np.searchsorted(self._bounds[:-1], rows[:, 0], "right") - 1
        out = np.zeros((3, *rows.shape), np.int64)
        roots, rows = rows[:, 0] - self._bounds[parts], np.ascontiguousarray(rows)
        walk = partial(_walk, self._columns, parts, roots, rows, cutoff, out)
        in_threads(walk, shares(len(rows), _ROWS_A_SHARE))
        return Walk(*out)

    def rows(self, prefix: Sequence[int] | Ints, length: int, least: int = 1) -> Rows:
        """The rows of this length that start with `prefix`, which may be empty, and count `least` or more."""
        found = [
            Rows(np.zeros((0, length), np.int64), np.zeros(0, np.int64)),
            *self.scan(prefix, length, least),
        ]
        return Rows(*map(np.concatenate, zip(*found, strict=True)))

    def scan(self, prefix: Sequence[int] | Ints, length: int, least: int = 1) -> Iterator[Rows]:
        """The same, a part at a time, in the order of their words."""
        if not len(prefix) <= length <= self.depth:
            return
        if not len(prefix):
            for part, size in enumerate(np.diff(self._bounds).tolist()):
                yield self._under(part, 0, 0, size, length, least)
            return
        walk = self.walk(np.array([prefix], np.int64))
        if walk.counts[0, -1]:
            part, node = int(np.searchsorted(self._bounds, prefix[0], "right")) - 1, int(walk.nodes[0, -1])
            rows = self._under(part, len(prefix) - 1, node, node + 1, length, least)
            rows.numbers[:, : len(prefix)] = prefix
            yield rows

    def _under(self, part: int, top: int, low: int, high: int, length: int, least: int) -> Rows:
        """The descendants of neighbouring nodes are neighbours too, so each level is one stretch."""
        file, stretches = self._files[part], [(low, high)]
        for level in range(top, length - 1):
            low, high = (get(file.address(f"{level}.children"), node) for node in (low, high))
            stretches.append((low, high))
        counts = file.read(f"{length - 1}.counts", low, high)
        nodes = np.flatnonzero(counts >= least)
        rows = Rows(np.empty((len(nodes), length), np.int64), counts[nodes])
        for level in range(length - 1, top - 1, -1):
            low, high = stretches.pop()
            words = (
                file.read(f"{level}.words", low, high)[nodes] if level else self._bounds[part] + low + nodes
            )
            rows.numbers[:, level] = words
            if stretches:
                nodes = (
                    np.searchsorted(file.read(f"{level - 1}.children", *stretches[-1]), low + nodes, "right")
                    - 1
                )
        return rows
