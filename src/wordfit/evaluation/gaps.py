"""Test cases for `choose`: read from a gap file, or made from plain text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wordfit.errors import InputError
from wordfit.files.tables import parse_rows
from wordfit.files.text import Source, display_name, read_lines
from wordfit.languages import Language
from wordfit.methods.base import Gap
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import TEXT_COLUMNS, Failure, numbered
from wordfit.tasks.sets import WordSet, built_in_sets, find_set, occurrences

_TABLE_SUFFIXES = {".jsonl", ".ndjson", ".json", ".csv", ".tsv"}
_OPENING_LINES = 200


@dataclass(frozen=True, slots=True)
class Case:
    gap: Gap
    answer: str
    set: str
    """The set's name, if it has one, and its words."""


def read_cases(fit: WordFit, source: Source, set_names: Sequence[str] = ()) -> Iterator[Case | Failure]:
    """The cases of a gap file; or, for plain text, one for each occurrence of a word of the sets."""
    lines = read_lines(source, fit.encoding)
    opening = list(islice(filter(str.strip, lines), _OPENING_LINES))
    lines = chain(opening, lines)
    if _TABLE_SUFFIXES & set(Path(str(source).lower()).suffixes) or _is_gap_table(opening):
        rows = parse_rows(lines, display_name(source), TEXT_COLUMNS)
        for row in numbered(rows, {"set": set_names[0]} if len(set_names) == 1 else {}):
            yield row if isinstance(row, Failure) else _case(fit, row)
    elif opening:
        language = fit.resources.language("".join(opening))
        sets = [find_set(name, fit.resources.sets, language) for name in set_names]
        usual = [found for found in built_in_sets(language) if not found.name.endswith("-printed")]
        yield from make_cases(lines, language, sets or fit.resources.sets or usual)


def make_cases(lines: Iterable[str], language: Language, sets: Sequence[WordSet]) -> Iterator[Case]:
    """A sentence with two of the sets' words gives two cases (Yu, Chien and Chen, section 4.1)."""
    for line in lines:
        for first, last in language.sentences(line):
            text = line[first:last]
            for start, end, found, word in occurrences(text, language, sets):
                words = found.written_for(text, language)
                gap = Gap(f"{text[:start]}___{text[end:]}", start, start + 3, words, language)
                answer = next(w for w in words if language.fold(w) == language.fold(word))
                yield Case(gap, answer, _label(found))


def _is_gap_table(opening: list[str]) -> bool:
    try:
        first = next(parse_rows(opening, "", TEXT_COLUMNS), None)
    except InputError:
        return False
    return isinstance(first, Mapping) and "answer" in first


def _case(fit: WordFit, row: Mapping[str, Any]) -> Case | Failure:
    try:
        gap = fit.chooser.gap(row)
    except InputError as error:
        return Failure(row["id"], str(error))
    fold, answer = gap.language.fold, str(row.get("answer", "")).strip()
    same = [word for word in gap.candidates if fold(word) == fold(answer)]
    if not same:
        return Failure(row["id"], "the answer is missing, or is not one of the choices")
    words = set(map(fold, gap.candidates))
    known = (found for found in (*fit.resources.sets, *built_in_sets(gap.language)))
    named = next((found for found in known if set(map(fold, found.words)) == words), None)
    label = _label(named) if named else ", ".join(sorted(gap.candidates))
    return Case(gap, answer if answer in same else same[0], label)


def _label(found: WordSet) -> str:
    return f"{found.name} ({', '.join(found.words)})"
