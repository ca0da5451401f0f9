"""Join many runs into one part of a table, in memory that does not depend on their length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordfit.compiled import kernel, step
from wordfit.corpus.columns import Columns, Ints, Writer, get_by, header, lower_bound, read_into
from wordfit.corpus.manifest import CUTOFF, ENDS, NGRAMS, ORDER

_BATCH, _AHEAD = 1 << 16, 128
_RELEASE_EVERY = 64
_SPENT = (1 << 63) - 1
# What `_merge` keeps for each run after the addresses of its columns.
_COUNTS, _MAP, _NEXT, _END, _HELD, _AT = range(-6, 0)
# What is known of a node: the fields of `_grow`'s state and of its output.
_WORD, _COUNT, _CHILDREN, _MISSING, _BELOW, _COMMON = range(6)


@step
def _refill(runs: Ints, run: int, plain: int, bits: int, ahead: Ints) -> None:
    """Read a run's next rows in the table's numbering, column by column, then their counts and two sort keys."""
    depth, start, mapping = ahead.shape[1] - 3, runs[run, _NEXT], runs[run, _MAP]
    size, known, per_key = min(_AHEAD, runs[run, _END] - start), header(mapping), 62 // bits
    ahead[run, depth + 1, :] = ahead[run, depth + 2, :] = 0 if size else _SPENT
    for place in range(depth):
        cells, keys = ahead[run, place, :size], ahead[run, depth + 1 + min(place // per_key, 1), :size]
        read_into(runs[run, place], start, cells)
        for row in range(size if place != plain else 0):
            cells[row] = get_by(mapping, known, cells[row])
        for row in range(size if place < 2 * per_key else 0):
            keys[row] = keys[row] << bits | cells[row]
    read_into(runs[run, _COUNTS], start, ahead[run, depth, :size])
    runs[run, _NEXT], runs[run, _HELD], runs[run, _AT] = start + size, size, 0


@kernel
def _merge(runs: Ints, plain: int, bits: int, ahead: Ints, out: Ints) -> int:
    """Fill `out` with the next rows in order, by a tournament in which each match keeps its loser."""
    count, depth = len(runs), out.shape[1] - 1
    keyed = 2 * (62 // bits)
    first, second, losers = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count, np.int64)
    losers[:] = -1
    entered = done = winner = 0
    while done < len(out):
        if entered < count:
            winner = entered
            entered += 1
        elif first[winner] == _SPENT:
            break
        else:
            for place in range(depth + 1):
                out[done, place] = ahead[winner, place, runs[winner, _AT]]
            done += 1
            runs[winner, _AT] += 1
        if runs[winner, _AT] >= runs[winner, _HELD]:
            _refill(runs, winner, plain, bits, ahead)
        high = first[winner] = ahead[winner, depth + 1, runs[winner, _AT]]
        low = second[winner] = ahead[winner, depth + 2, runs[winner, _AT]]
        match = (winner + count) >> 1
        while match:
            rival = losers[match]
            if rival < 0:
                losers[match] = winner
                break
            beaten = (first[rival] < high) | ((first[rival] == high) & (second[rival] < low))
            if depth > keyed and first[rival] == high and second[rival] == low:
                for place in range(depth - 1, keyed - 1, -1):
                    lead = ahead[rival, place, runs[rival, _AT]] - ahead[winner, place, runs[winner, _AT]]
                    beaten = lead < 0 or (lead == 0 and beaten)
            swap = -np.int64(beaten)  # Masks, since a branch here would be mispredicted half the time.
            high ^= (high ^ first[rival]) & swap
            low ^= (low ^ second[rival]) & swap
            losers[match] = rival ^ ((rival ^ winner) & swap)
            winner ^= (rival ^ winner) & swap
            match >>= 1
    return done


@kernel
def _mix(state: int, word: int) -> int:
    """Add a word to the hash of a sequence."""
    state = (state ^ (word + 1)) * 0x2545F4914F6CDD1D
    return state ^ (state >> 29)


@step
def _holds(values: Ints, value: int) -> bool:
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if values[middle] < value else (low, middle)
    return low < len(values) and bool(values[low] == value)


@step
def _needed(path: Ints, level: int, targets: Ints, contexts: Ints) -> bool:
    history = 0
    for place in range(level + 1):
        if _holds(targets, path[place, _WORD] - 1):
            return True
        if place < level:
            history = _mix(history, path[place, _WORD] - 1)
    return _holds(contexts, history)


@step
def _grow(rows: Ints, path: Ints, floor: int, targets: Ints, contexts: Ints, nodes: Ints, made: Ints) -> None:
    """Turn sorted rows into the nodes of a trie. `path` holds the nodes that later rows may add to."""
    depth = len(path)
    for row in range(len(rows)):
        shared = 0
        while shared < depth and rows[row, shared] == path[shared, _WORD]:
            shared += 1
        for level in range(depth - 1, shared - 1, -1):
            if not path[level, _WORD]:
                continue
            count = path[level, _COUNT] or path[level, _BELOW]
            keep = count >= floor or level == 0
            if level:
                if len(targets) and not path[level, _CHILDREN]:
                    keep = _needed(path, level, targets, contexts)
                path[level - 1, _BELOW] += count
                path[level - 1, _COMMON] += count if count >= CUTOFF else 0
                path[level - 1, _CHILDREN] += keep
            if keep:
                at = made[level]
                nodes[level, _WORD, at], nodes[level, _COUNT, at] = path[level, _WORD] - 1, count
                nodes[level, _CHILDREN, at] = path[level, _CHILDREN]
                nodes[level, _MISSING, at] = max(count - path[level, _COMMON], 0)
                made[level] += 1
        for level in range(shared, depth):
            path[level, _WORD] = rows[row, level]
            path[level, _COUNT] = path[level, _CHILDREN] = path[level, _COMMON] = path[level, _BELOW] = 0
        last = depth - 1
        while last and not rows[row, last]:
            last -= 1
        path[last, _COUNT] += rows[row, depth]


@dataclass(frozen=True, slots=True)
class Part:
    """The rows of table `name` whose first word is numbered from `start` up to `end`."""

    name: str
    depth: int
    start: int
    end: int
    floor: int = 1
    """Rows of several words that are rarer than this are left out."""


def _batches(part: Part, files: Sequence[Columns], vocabulary: Columns) -> Iterator[Ints]:
    """The part's rows in order. `vocabulary` has a column `map.N` that renumbers the cells of file N."""
    live = []
    for number, file in enumerate(files):
        names = [f"{part.name}.{place}" for place in range(part.depth)]
        mapping, firsts = vocabulary.address(f"map.{number}"), file.address(names[0])
        cells = (
            lower_bound(mapping, 0, vocabulary.length(f"map.{number}"), w + 1) for w in (part.start, part.end)
        )
        start, end = (lower_bound(firsts, 0, file.length(names[0]), cell) for cell in cells)
        columns = [file.address(name) if name in file else vocabulary.address("zero") for name in names]
        if start < end:
            live.append([*columns, file.address(f"{part.name}.counts"), mapping, start, end, 0, 0])
    runs = np.array(live, np.int64)
    bits = max(vocabulary.length("offsets"), 8).bit_length()
    plain = 1 if part.name == ENDS else -1  # There, the second cell is a distance and not a word.
    ahead = np.zeros((len(runs), part.depth + 3, _AHEAD), np.int64)
    out = np.empty((_BATCH, part.depth + 1), np.int64)
    batch = 0
    while live and (size := _merge(runs, plain, bits, ahead, out)):
        yield out[:size]
        batch += 1
        if batch % _RELEASE_EVERY == 0:
            for file in (*files, vocabulary):
                file.release()
    yield np.zeros((1, part.depth + 1), np.int64)  # An empty row closes the last nodes.


def contexts_after(targets: Ints, depth: int, files: Sequence[Columns], vocabulary: Columns) -> Ints:
    """Hashes of every run of words that follows a target: the histories that `ngram` backs off to."""
    found = np.zeros(0, np.int64)
    for target in targets.tolist():
        for rows in _batches(Part(NGRAMS, depth, target, target + 1), files, vocabulary):
            hashes = [found]
            for first in range(1, min(depth, ORDER) - 1):
                state = np.zeros(len(rows), np.int64)
                for place in range(first, min(depth, ORDER) - 1):
                    state = _mix.py_func(state, rows[:, place] - 1)  # type: ignore[attr-defined]
                    hashes.append(state[rows[:, place] > 0])
            found = np.unique(np.concatenate(hashes))
    return found


def write_part(
    writer: Writer, part: Part, files: Sequence[Columns], vocabulary: Columns, targets: Ints, contexts: Ints
) -> tuple[list[int], int]:
    """Write each level's words, counts, running numbers of children and, for n-grams, missing counts.

    If there are `targets`, keep just the rows that hold one or continue one of the hashed `contexts`.
    Returns the number of nodes on each level and the sum of the first level's counts.
    """
    fields = {_WORD: "words", _COUNT: "counts", _CHILDREN: "children"}
    if part.name == NGRAMS:
        fields[_MISSING] = "missing"
    packers = {
        (level, field): writer.packer()
        for level in range(part.depth)
        for field in fields
        if (level or field != _WORD) and (level + 1 < part.depth or field in (_WORD, _COUNT))
    }
    children, sizes = [0] * part.depth, [0] * part.depth

    def add(level: int, values: Ints) -> None:
        sizes[level] += int(np.count_nonzero(values[_COUNT]))
        ends = children[level] + np.cumsum(values[_CHILDREN])
        children[level] += int(values[_CHILDREN].sum())
        for field in fields:
            if (level, field) in packers:
                packers[level, field].add(ends if field == _CHILDREN else values[field])

    for level in range(part.depth - 1):
        packers[level, _CHILDREN].add(np.zeros(1, np.int64))
    roots = np.zeros((4, part.end - part.start), np.int64)  # Every word has a node, so that none is sought.
    path, nodes = np.zeros((part.depth, 6), np.int64), np.empty((part.depth, 4, _BATCH), np.int64)
    for rows in _batches(part, files, vocabulary):
        made = np.zeros(part.depth, np.int64)
        _grow(rows, path, part.floor, targets, contexts, nodes, made)
        roots[:, nodes[0, _WORD, : made[0]] - part.start] = nodes[0, :, : made[0]]
        for level in range(1, part.depth):
            add(level, nodes[level, :, : made[level]])
    add(0, roots)
    for (level, field), packer in packers.items():
        writer.column(f"{level}.{fields[field]}", packer)
    return sizes, int(roots[_COUNT].sum())
