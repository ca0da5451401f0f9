"""Test cases for `check`: made from plain text that is right, or read from gap files and marked essays."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from wordfit.errors import InputError
from wordfit.files.tables import parse_rows
from wordfit.files.text import Source, display_name, read_lines
from wordfit.languages import Language
from wordfit.methods.base import Gap
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import TEXT_COLUMNS, Failure, numbered, optional_string, span_of, text_of
from wordfit.tasks.sets import built_in_sets, occurrences

WRONG_WORDS = ("Sv", "Sn", "Svs", "Sadv")
"""TOCFL's types for a wrong verb, noun, adjective and adverb. An error with no type is a wrong word too."""


@dataclass(frozen=True, slots=True)
class Mark:
    """An error, with the text that belongs there if that is known; or, in right text, a word of the sets."""

    start: int
    end: int
    answer: str | None = None
    is_word_choice: bool = True


@dataclass(frozen=True, slots=True)
class Trial:
    kind: Literal["clean", "right use", "swap", "essay"]
    language: Language
    text: str
    marks: tuple[Mark, ...]


def read_trials(fit: WordFit, source: Source) -> Iterator[Trial | Failure]:
    lines, chance = list(filter(str.strip, read_lines(source, fit.encoding))), random.Random(0)
    if not _is_table(lines):
        yield from _clean(fit, lines, chance) if lines else ()
        return
    for row in numbered(parse_rows(lines, display_name(source), TEXT_COLUMNS)):
        try:
            yield from [row] if isinstance(row, Failure) else _from_row(fit, row, chance)
        except InputError as error:
            yield Failure(row.id if isinstance(row, Failure) else row["id"], str(error))


def _is_table(lines: list[str]) -> bool:
    try:
        return any(isinstance(row, Mapping) for row in parse_rows(lines[:100], "", TEXT_COLUMNS))
    except InputError:
        return False


def _clean(fit: WordFit, lines: list[str], chance: random.Random) -> Iterator[Trial]:
    """Each sentence, and a swap for each of its uses of the user's sets, or else of the built-in ones."""
    language = fit.resources.language("".join(lines))
    sets = fit.resources.sets or [found for found in built_in_sets(language) if "printed" not in found.name]
    for text in (line[start:end] for line in lines for start, end in language.sentences(line)):
        found = list(occurrences(text, language, sets))
        yield Trial("clean", language, text, tuple(Mark(start, end) for start, end, _, _ in found))
        for start, end, own, _ in found:
            yield from _swap(
                Gap(text, start, end, own.written_for(text, language), language), text[start:end], chance
            )


def _from_row(fit: WordFit, row: Mapping[str, Any], chance: random.Random) -> list[Trial]:
    if "errors" in row:
        return [_essay(fit, row)]
    answer = optional_string(row, "answer")
    if not answer:
        raise InputError("a row needs errors, or else choices and an answer")
    gap = fit.chooser.gap(row)
    return [_filled("right use", gap, answer, answer), *_swap(gap, answer, chance)]


def _swap(gap: Gap, answer: str, chance: random.Random) -> Sequence[Trial]:
    others = [word for word in gap.candidates if gap.language.fold(word) != gap.language.fold(answer)]
    return [_filled("swap", gap, chance.choice(others), answer)] if others else []


def _filled(kind: Literal["right use", "swap"], gap: Gap, word: str, answer: str) -> Trial:
    before, word, after = gap.filled(word)
    return Trial(kind, gap.language, before + word + after, (Mark(len(before), len(before + word), answer),))


def _essay(fit: WordFit, row: Mapping[str, Any]) -> Trial:
    text, errors = text_of(row), row["errors"]
    if not isinstance(text, str) or not isinstance(errors, list):
        raise InputError("text must be a string, and errors a list")
    marks = []
    for error in errors:
        start, end = span_of(error) if isinstance(error, Mapping) else (None, None)
        if start is None or end is None or not 0 <= start <= end <= len(text):
            raise InputError("each error needs a start and an end within the text")
        is_word_choice = optional_string(error, "type") in (None, *WRONG_WORDS)
        marks.append(Mark(start, end, optional_string(error, "answer"), is_word_choice))
    return Trial("essay", fit.resources.language(text, optional_string(row, "lang")), text, tuple(marks))
