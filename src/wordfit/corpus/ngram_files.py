"""Lines of counted n-grams, in the layouts of Web 1T and of Google Books (versions 2 and 3)."""

import re
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from wordfit.compiled import step
from wordfit.corpus import runs
from wordfit.corpus.columns import MAX_VALUE, Columns, Ints, Writer
from wordfit.corpus.manifest import ENDS, NGRAMS, ORDER
from wordfit.corpus.runs import Cells
from wordfit.corpus.vocabulary import UNKNOWN, as_blob, numbered
from wordfit.errors import InputError
from wordfit.interning import FULL, Bytes, Words, add_byte, is_full, number_of
from wordfit.languages.bulk import BulkAnalyser, Text

LONGEST = 7
_TAB, _LINE_FEED, _SPACE, _COMMA, _ZERO, _NINE = b"\t\n ,09"
_TAGS = "NOUN VERB ADJ ADV PRON DET ADP NUM CONJ PRT X ROOT".split()
_TAGGED = re.compile(rf"_(?:(?:{'|'.join(_TAGS)})_?|\._?)$", re.MULTILINE)
_MARKS = {"<s>": "", "</s>": "", "_start_": "", "_end_": "", "<unk>": UNKNOWN}
_ENDS = ("</s>", "_end_")
# `vocab_cs` is the vocabulary again, sorted by count.
_NOT_COUNTS = re.compile(
    r"vocab_cs.*|total|.*totalcounts.*|(readme|licen[cs]e|md5|sha\d|checksum).*|.*\.(idx|html?|pdf|md5?|tbl)(\.gz)?",
    re.IGNORECASE,
)


class Counted(NamedTuple):
    words: list[str]
    cells: Cells
    """Column by column: each word's place in `words` plus one, and 0 after the n-gram's end."""
    counts: Ints


def is_documentation(name: str) -> bool:
    """Whether a file in a collection's folder holds something other than its counts."""
    return bool(_NOT_COUNTS.fullmatch(name))


@step
def _parse(data: Bytes, slots: Ints, text: Bytes, ends: Ints, cells: Cells, counts: Ints) -> int:
    """Read every line, and give the counts of Google Books a minus sign.

    Returns the offset of a bad line, -1 if there is none, or `FULL`.
    """
    at = 0
    for row in range(len(counts)):
        line, size = at, 0
        if is_full(slots, ends):
            return FULL
        while data[at] != _TAB and data[at] != _LINE_FEED:
            start, key = at, 1
            while data[at] != _SPACE and data[at] != _TAB and data[at] != _LINE_FEED:
                key = add_byte(key, data[at])
                at += 1
            if at == start:
                at += 1
            elif size == LONGEST:
                return line
            else:
                cells[size, row] = number_of(data, start, at, key, slots, text, ends)
                size += 1
        numbers = commas = value = digits = first = dated = odd_years = 0
        while data[at] != _LINE_FEED:
            at += 1
            if value > MAX_VALUE or dated > MAX_VALUE:
                return line
            if _ZERO <= data[at] <= _NINE:
                value, digits = 10 * value + data[at] - _ZERO, digits + 1
            elif data[at] == _TAB or data[at] == _COMMA or data[at] == _LINE_FEED or data[at] == _SPACE:
                commas += data[at] == _COMMA
                if digits:
                    odd_years += numbers % 3 == 0 and digits != 4  # As in 1,234,567 or 1 234 567.
                    first = first if numbers else value
                    dated += value if numbers % 3 == 1 else 0
                    numbers, value, digits = numbers + 1, 0, 0
            else:
                return line
        at += 1
        plain = numbers == 1 and not commas
        by_year = numbers and numbers % 3 == 0 and not odd_years
        if (size or numbers) and not (size and (plain or by_year)):
            return line
        counts[row] = first if plain else -dated
    return -1


def parse(data: bytes, inputs: list[tuple[str, int]], analyser: BulkAnalyser) -> Counted:
    """Rows with folded words. `inputs` has the name of each file in `data`, and the offset of its first line."""
    lines, attempt, fault = data.count(b"\n"), 0, FULL
    while fault == FULL:
        table, attempt = Words.sized(data, attempt), attempt + 1
        cells, counts = np.zeros((LONGEST, lines), np.int32), np.zeros(lines, np.int64)
        fault = _parse(np.frombuffer(data, np.uint8), *table, cells, counts)
    if fault >= 0:
        name = inputs[bisect_right([start for _, start in inputs], fault) - 1][0]
        line = data[fault : data.index(b"\n", fault)].decode()[:60]
        raise InputError(
            f"{name} has the line {line!r}; each must be 1 to {LONGEST} words, a tab and a count"
        )
    written = table.spelt()
    cells, keep = cells[: max(np.count_nonzero(cells.any(axis=1)), 2)], counts != 0
    if counts.min(initial=0) < 0:
        tagged = np.array([False, *(bool(_TAGGED.search(word)) for word in written.split("\n"))])
        keep &= ~(tagged[cells].any(axis=0) & (counts < 0))
    keys = analyser.language.fold(written).split("\n")[:-1]
    for place in [place for place, key in enumerate(keys) if key in _MARKS]:
        if keys[place] in _ENDS:  # Both ends are one word here, which is counted once a sentence.
            keep &= cells[0] != place + 1
        if not _MARKS[keys[place]]:
            keep &= ~((cells[1:-1] == place + 1) & (cells[2:] > 0)).any(axis=0)
        keys[place] = _MARKS[keys[place]]
    if not keep.all():
        cells, counts = cells.compress(keep, axis=1), counts[keep]
        used = np.bincount(cells.ravel(), minlength=len(keys) + 1)[1:] > 0
        keys = [key if wanted else "" for key, wanted in zip(keys, used.tolist(), strict=True)]
    words, numbers = numbered(keys)
    return Counted(words, np.append(np.int32(0), numbers + 1)[cells], np.abs(counts))


def write_rows(writer: Writer, rows: Counted) -> int:
    """Store n-grams, and the same by last word, distance and first word. Returns the longest one's length."""
    cells, counts = runs.distinct(rows.cells, rows.counts)
    sizes = np.count_nonzero(cells, axis=0)
    longest = int(sizes.max(initial=0))
    writer.blob(runs.WORDS, as_blob(rows.words))
    runs.write_run(writer, NGRAMS, cells[: max(longest, 1)], counts)
    pairs = np.flatnonzero((sizes > 1) & (sizes <= ORDER))
    ends = np.array([cells[sizes[pairs] - 1, pairs], sizes[pairs], cells[0, pairs]], np.int32)
    runs.write_run(writer, ENDS, *runs.distinct(ends, counts[pairs]))
    return longest


def as_text(run: Columns, depth: int) -> tuple[Text, Ints]:
    """A run's n-grams of the full length, each as a sentence, and their counts."""
    full = np.flatnonzero(run.read(f"{NGRAMS}.{depth - 1}"))
    tokens = np.zeros(len(full) * (depth + 1) + 1, np.int32)
    for place in range(depth):
        tokens[place + 1 :: depth + 1] = run.read(f"{NGRAMS}.{place}")[full] - 1
    forms = run.blob(runs.WORDS).decode().split("\n")[:-1]
    if UNKNOWN in forms:
        tokens[tokens == forms.index(UNKNOWN)] = 0
    return Text(tokens, forms), run.read(f"{NGRAMS}.counts")[full]
