"""Where a phrase occurs in the text, found through each shard's suffix array."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordfit.compiled import kernel, step
from wordfit.corpus.columns import MAX_VALUE, Columns, Ints, expect, get, get_by, header, length, lower_bound
from wordfit.corpus.runs import Cells
from wordfit.corpus.vocabulary import BOUNDARY, UNSEEN

_TOKENS, _SUFFIXES, _BUCKETS, _MAP = range(4)
# What is known of a search: its row, where the first match may still be, where the matches must end, and the
# position of the suffix that it is to look at next.
_ROW, _LOW, _HIGH, _END, _POSITION = range(5)
_BLOCK, _LEAD = 64, 12


class Windows(NamedTuple):
    """Some of a phrase's occurrences, with the words around them."""

    numbers: Ints
    """A row for each. The sentence's start and end are `BOUNDARY`, and what lies beyond them is `UNSEEN`."""
    places: Ints
    """For each, its shard and the position there of the phrase's first word. `Index.example_at` takes one."""
    total: int
    """How many occurrences there are in all."""


@step
def _order(tokens: int, position: int, own: Ints, rows: Ints, row: int, size: int) -> int:
    """The sign of a suffix against a row with the same first word."""
    for place in range(1, size):
        lead: int = get(tokens, position + place) - own[rows[row, place]]
        if lead:
            return lead
    return 0


@step
def _renumber(mapping: int, words: Ints, own: Ints) -> None:
    """A shard's own numbers for words. Each is sought in growing strides from the last, if that is less."""
    at = 0
    for word in range(len(words)):
        at, stride = (at if word and words[word - 1] <= words[word] else 0), 1
        while at + stride < length(mapping) and get(mapping, at + stride) <= words[word]:
            at, stride = at + stride, 2 * stride
        at = lower_bound(mapping, at, min(at + stride, length(mapping)), words[word] + 1)
        own[word] = at - 1 if get(mapping, at) == words[word] + 1 else UNSEEN


@step
def _bisect(shard: Ints, own: Ints, rows: Ints, sizes: Ints, searches: Ints, live: Ints, size: int) -> None:
    """Find each search's first match. They take turns, so that none waits for memory."""
    tokens, suffixes = shard[_TOKENS], shard[_SUFFIXES]
    for at in range(size):
        live[at] = at
    while size:
        for turn in range(size):
            at = live[turn]
            searches[at, _POSITION] = get(suffixes, (searches[at, _LOW] + searches[at, _HIGH]) >> 1)
            expect(tokens, searches[at, _POSITION] + 1)
        left = 0
        for turn in range(size):
            at = live[turn]
            row, low, high = searches[at, _ROW], searches[at, _LOW], searches[at, _HIGH]
            middle, order = (
                (low + high) >> 1,
                _order(tokens, searches[at, _POSITION], own, rows, row, sizes[row]),
            )
            low += (middle + 1 - low) & (order >> 63)  # Masks, since a branch would be mispredicted.
            high += (middle - high) & ~(order >> 63)
            searches[at, _END] += (middle - searches[at, _END]) & (-order >> 63)
            searches[at, _LOW], searches[at, _HIGH], live[left] = low, high, at
            expect(suffixes, (low + high) >> 1)
            left += low < high
        size = left


@kernel
def _find(shards: Ints, words: Ints, rows: Ints, sizes: Ints, most: Ints, counts: Ints, spans: Ints) -> None:
    """Count rows of places in `words`, each up to its `most`. `spans` gets the last one's suffixes."""
    own, live = np.empty(len(words), np.int64), np.empty(_BLOCK, np.int64)
    searches = np.empty((_BLOCK, 5), np.int64)
    for number in range(len(shards)):
        shard, row = shards[number], 0
        _renumber(shard[_MAP], words, own)
        while row < len(rows):
            size = 0
            while size < _BLOCK and row < len(rows):
                least = 0
                for place in range(sizes[row]):
                    least = min(least, own[rows[row, place]])
                low = max(get(shard[_BUCKETS], own[rows[row, 0]]), 0)
                high = min(get(shard[_BUCKETS], own[rows[row, 0]] + 1), length(shard[_SUFFIXES]))
                searches[size, _ROW], searches[size, _LOW] = row, low
                searches[size, _HIGH] = searches[size, _END] = high
                size += (least != UNSEEN) & (low < high) & (counts[row] < most[row])
                row += 1
            _bisect(shard, own, rows, sizes, searches, live, size)
            for at in range(size):
                found, first, high = searches[at, _ROW], searches[at, _LOW], searches[at, _END]
                low = first
                while low < high:
                    middle = (low + high) >> 1
                    position = get(shard[_SUFFIXES], middle)
                    same = _order(shard[_TOKENS], position, own, rows, found, sizes[found]) == 0
                    low, high = (middle + 1, high) if same else (low, middle)
                counts[found] += low - first
                spans[number, 0], spans[number, 1] = first, low


@kernel
def _spread(spans: Ints, limit: int) -> tuple[Ints, int]:
    """The shard and suffix of up to `limit` occurrences, and how many there are in all."""
    total = (spans[:, 1] - spans[:, 0]).sum()
    places, shard, passed = np.empty((max(min(limit, total), 0), 2), np.int64), 0, 0
    for row in range(len(places)):
        pick = (2 * row + 1) * total // (2 * len(places))
        while shard + 1 < len(spans) and pick >= passed + spans[shard, 1] - spans[shard, 0]:
            passed, shard = passed + spans[shard, 1] - spans[shard, 0], shard + 1
        places[row, 0], places[row, 1] = shard, spans[shard, 0] + pick - passed
    return places, total


@kernel
def _gather(shards: Ints, places: Ints, before: int, out: Ints) -> None:
    """Turn `places` from suffixes into positions, and read the words around each."""
    for row in range(len(places)):
        places[row, 1] = get(shards[places[row, 0], _SUFFIXES], places[row, 1])
    for row in range(len(places)):  # Apart from what depends on them, so that these reads overlap.
        for place in range(out.shape[1]):
            out[row, place] = get(shards[places[row, 0], _TOKENS], places[row, 1] - before + place)
    for row in range(len(places)):
        for way in range(-1, 2, 2):
            inside = way > 0 or out[row, before] != BOUNDARY
            for place in range(before + way, out.shape[1] if way > 0 else -1, way):
                token = out[row, place]
                out[row, place] = get(shards[places[row, 0], _MAP], token + 1) - 1 if inside else UNSEEN
                inside &= token != BOUNDARY
        out[row, before] = get(shards[places[row, 0], _MAP], out[row, before] + 1) - 1


@step
def _add(counts: NDArray[Any], met: Ints, size: int, word: int, count: int) -> int:
    """Count a word, and list it after the first `size` of `met` if it is new. Returns their number."""
    place = min(np.uint64(word), np.uint64(len(counts) - 1))
    met[np.uint64(size)] = place
    counts[place] += count
    return size + int(counts[place] == count)


@kernel
def _tally(shards: Ints, spans: Ints, first: int, last: int, own: Cells, counts: Ints, met: Ints) -> int:
    """Count each shard's words in `own`, which fits the processor's cache, and then add them to `counts`."""
    own_met, size = np.empty(len(own) + 1, np.int64), 0
    for shard in range(len(shards)):
        tokens, suffixes, own_size = shards[shard, _TOKENS], shards[shard, _SUFFIXES], 0
        known = header(tokens)
        for at in range(spans[shard, 0], spans[shard, 1]):
            later, position = get(suffixes, at + _LEAD), get(suffixes, at)
            expect(tokens, later + first)
            expect(tokens, later + last)
            for way in range(-1 if get_by(tokens, known, position) != BOUNDARY else 1, 2, 2):
                for offset in range(way, (last if way > 0 else first) + way, way):
                    token = get_by(tokens, known, position + offset)
                    if first <= offset <= last:
                        own_size = _add(own, own_met, own_size, token, 1)
                    if token == BOUNDARY:
                        break
        for token in own_met[:own_size]:
            size = _add(counts, met, size, get(shards[shard, _MAP], token + 1) - 1, own[token])
            own[token] = 0
    return size


class Occurrences:
    def __init__(self, files: Sequence[Columns], vocabulary: Columns) -> None:
        self.files, self._vocabulary = files, vocabulary
        self._shards = np.array(
            [
                [*map(file.address, ("tokens", "suffixes", "buckets")), vocabulary.address(f"map.{number}")]
                for number, file in enumerate(files)
            ],
            np.int64,
        )

    def counts(self, rows: Ints, sizes: Ints, most: Ints) -> Ints:
        """The counts of rows of word numbers. The search for each stops once it has found `most`."""
        words, places = np.unique(rows, return_inverse=True)
        return self._search(words, places.reshape(rows.shape), sizes, most)[0]

    def spans(self, phrase: Ints) -> Ints:
        """The stretch of each shard's suffixes that start with the phrase."""
        return self._search(
            phrase, np.arange(len(phrase))[None], np.array([len(phrase)]), np.array([MAX_VALUE])
        )[1]

    def _search(self, words: Ints, rows: Ints, sizes: Ints, most: Ints) -> tuple[Ints, Ints]:
        counts, spans = np.zeros(len(rows), np.int64), np.zeros((len(self._shards), 2), np.int64)
        _find(self._shards, words, rows, sizes, most, counts, spans)
        return counts, spans

    def windows(self, phrase: Ints, limit: int, before: int, width: int) -> Windows:
        """`width` words, from `before` ahead of each of up to `limit` evenly spread occurrences."""
        places, total = _spread(self.spans(phrase), limit)
        out = np.empty((len(places), width), np.int64)
        _gather(self._shards, places, before, out)
        return Windows(out, places, total)

    def tally(self, phrase: Ints, first: int, last: int) -> tuple[Ints, Ints]:
        """The other words that stand from `first` to `last` places after a phrase's first, with their counts."""
        own = np.zeros(max(file.length("buckets") for file in self.files), np.int32)
        counts = np.zeros(self._vocabulary.length("offsets") - 1, np.int64)
        met = np.empty(len(counts) + 1, np.int64)
        words = np.sort(met[: _tally(self._shards, self.spans(phrase), first, last, own, counts, met)])
        return words, counts[words]

    def last_words(self, distance: int) -> Iterator[Ints]:
        """For each shard, the words that stand `distance` before the end of a sentence."""
        for number, file in enumerate(self.files):
            bounds = file.read("sentences")
            tokens = file.take("tokens", bounds[1:][np.diff(bounds) >= distance] - distance)
            yield self._vocabulary.take(f"map.{number}", tokens + 1) - 1

    def read(self, shard: int, start: int, end: int) -> Ints:
        """The word numbers in a stretch of a shard."""
        return self._vocabulary.take(f"map.{shard}", self.files[shard].read("tokens", start, end) + 1) - 1

    def sentence_at(self, shard: int, position: int) -> tuple[int, int, int]:
        """The number of the sentence that holds a position, and the positions of the boundaries around it."""
        starts = self.files[shard].address("sentences")
        number = lower_bound(starts, 0, length(starts), position + 1) - 1
        return number, get(starts, number), get(starts, number + 1)
