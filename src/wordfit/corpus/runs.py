"""Runs: sorted, distinct rows of words with a count each. Tasks write them and `merge` joins them.

A run numbers words by its own file's vocabulary, and stores each number plus one: 0 pads a short row.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from wordfit.compiled import AHEAD, kernel, prefetch
from wordfit.corpus.columns import Ints, Writer
from wordfit.corpus.manifest import BY_NOUN, BY_PREDICATE
from wordfit.corpus.vocabulary import as_blob, numbered
from wordfit.languages.bulk import Analysis

Cells = NDArray[np.int32]

WORDS, LEMMAS = "words", "lemmas"


@kernel
def _sort_by(column: Cells, starts: Cells, order: Cells, out: Cells) -> None:
    for at in range(len(order)):
        prefetch(column, order[min(at + AHEAD, len(order) - 1)])
        value = np.uint32(column[np.uint32(order[at])])
        place = starts[value]
        starts[value], out[np.uint32(place)] = place + 1, order[at]


def bucket_starts(values: Cells) -> Ints:
    """Where each value starts once they are sorted, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(np.bincount(values))])


def distinct(cells: Cells, counts: Ints) -> tuple[Cells, Ints]:
    """Sort rows, which are given column by column, and add up the counts of equal ones."""
    if not len(counts):
        return cells, counts
    order, spare = np.arange(len(counts), dtype=np.int32), np.empty(len(counts), np.int32)
    for column in cells[::-1]:
        _sort_by(np.ascontiguousarray(column), bucket_starts(column).astype(np.int32), order, spare)
        order, spare = spare, order
    cells = cells.take(order, axis=1)
    firsts = np.flatnonzero(np.concatenate([[True], (cells[:, 1:] != cells[:, :-1]).any(axis=0)]))
    return cells.take(firsts, axis=1), np.add.reduceat(counts[order], firsts)


def write_run(writer: Writer, name: str, cells: Cells, counts: Ints | Cells) -> None:
    """Store rows that are already sorted and distinct."""
    for place, column in enumerate(cells):
        writer.column(f"{name}.{place}", column)
    writer.column(f"{name}.counts", counts)


def write_frames(writer: Writer, lemmas: Sequence[str], triples: Cells, counts: Ints) -> None:
    """Store rows of noun, predicate and case, given as places in `lemmas`, both ways round."""
    words, numbers = numbered(lemmas)
    writer.blob(LEMMAS, as_blob(words))
    cells, counts = distinct(numbers[triples] + 1, counts)
    write_run(writer, BY_NOUN, cells, counts)
    write_run(writer, BY_PREDICATE, *distinct(cells[[1, 0, 2]], counts))


def write_links(writer: Writer, analysis: Analysis, weight: Callable[[Ints], Ints] = np.ones_like) -> None:
    """Store the frames that a language's rules found. `weight` gives the count of a token position."""
    lemmas: list[str] = []

    def named(positions: Ints, name: Callable[[int], str]) -> Ints:
        forms = analysis.tokens[positions]
        used = np.bincount(forms, minlength=1) > 0
        places = len(lemmas) + np.cumsum(used) - 1
        lemmas.extend(map(name, np.flatnonzero(used).tolist()))
        found: Ints = places[forms]
        return found

    links = analysis.links
    positions = np.concatenate([link.nouns for link in links])
    nouns = named(positions, analysis.noun)
    predicates = named(np.concatenate([link.predicates for link in links]), analysis.predicate)
    cases = len(lemmas) + np.repeat(np.arange(len(links)), [len(link.nouns) for link in links])
    lemmas.extend(link.case for link in links)
    write_frames(writer, lemmas, np.array([nouns, predicates, cases], np.int32), weight(positions))
