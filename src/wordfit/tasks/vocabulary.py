"""What a reader knows: the words up to a level, or those of a file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from wordfit.errors import InputError
from wordfit.files.groups import split_words
from wordfit.files.tables import parse_rows
from wordfit.files.text import Source, display_name, read_lines
from wordfit.languages import LANGUAGES, Language

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_WORDS = 500_000

_WORD_COLUMNS = (
    *("word", "words", "headword", "lemma", "term", "vocabulary", "expression", "traditional", "simplified"),
    *("hanzi", "kanji", "词语", "词汇", "单词", "生词", "詞語", "詞彙", "生詞", "単語", "語彙", "見出し語"),
)
_LEVEL_COLUMNS = ("level", "cefr", "hsk", "jlpt", "band", "grade", "等级", "等級", "级别", "級別", "レベル")
_ID_LEVEL = re.compile(r"(\w+)-\d+")
_OPTIONAL = re.compile(r"[(（]([^()（）]*)[)）]")
_HEADER_LINES = 20
_ENGLISH_JOINT = re.compile(r"-|(?:n't|'\w{0,2})$")
# A compound with its own dictionary entry may mean more than its parts, but one this common is known anyway.
_EVERYDAY_ZIPF = 4.7
_LONGEST_COMPOUND = 12


@dataclass(frozen=True, eq=False)
class Vocabulary:
    language: Language
    level: int = 0
    words: frozenset[str] = frozenset()

    def __contains__(self, lemma: str) -> bool:
        return lemma in self.words or bool(self.mask[self.language.lexicon.number(lemma)])

    def knows(self, lemma: str) -> bool:
        """Whether the reader has a word, or can read it off its parts, as with 很多, 参加者 and well-known."""
        return lemma in self or lemma in self._inflected or self._is_plain_compound(lemma)

    @cached_property
    def _inflected(self) -> frozenset[str]:
        """A form such as `known` may be an entry of its own, with a higher level."""
        return frozenset(
            form for form, number in self.language.lexicon.inflected_forms() if self.mask[number]
        )

    def _is_plain_compound(self, word: str) -> bool:
        if self.language.separator:
            parts = _ENGLISH_JOINT.split(word)
            return len(parts) > 1 and all(self._has_form(part) for part in parts if part)
        lexicon = self.language.lexicon
        number = lexicon.number(word)
        if lexicon.levels[number] or (lexicon.gloss(number) and lexicon.zipf[number] < _EVERYDAY_ZIPF):
            return False
        reached = [0]
        for end in range(1, min(len(word), _LONGEST_COMPOUND) + 1):
            if any(word[start:end] in self for start in reached):
                reached.append(end)
        return reached[-1] == len(word)

    def _has_form(self, word: str) -> bool:
        return word in self or word.isdigit() or self.language.base_form(word, 0, len(word)) in self

    @cached_property
    def mask(self) -> "NDArray[np.bool_]":
        """Which words of the lexicon are known, in any spelling."""
        lexicon = self.language.lexicon
        known = (lexicon.levels > 0) & (lexicon.levels <= self.level)
        if self.words:
            known[lexicon.usual[[lexicon.number(word) for word in self.words]]] = True
            known = known[lexicon.usual]
        known[0] = False
        return known


def level_number(language: Language, name: str) -> int:
    """From 1. `HSK 3`, `hsk3` and `3` are the same, and HSK's top band is 7, 8 or 9."""
    wanted = re.sub(r"(?<=[A-Z])(7-9|[89])$", "7", _label(name))
    for number, level in enumerate(language.levels, 1):
        if wanted in (level, re.sub(r"^[A-Z]{3}", "", level)):
            return number
    owner = next((other.name for other in LANGUAGES.values() if wanted in other.levels), None)
    cause = (
        f"{name} is a level of {owner}, but the text is {language.name}"
        if owner
        else f"unknown level {name!r}"
    )
    raise InputError(f"{cause}; use {', '.join(language.levels)}")


def level_name(language: Language, lemma: str) -> str | None:
    lexicon = language.lexicon
    level = int(lexicon.levels[lexicon.number(lemma)])
    return language.levels[level - 1] if level else None


@dataclass(frozen=True, slots=True)
class WordList:
    """A vocabulary file's words, each with its level's label, or an empty one."""

    name: str
    entries: tuple[tuple[str, str], ...]

    def up_to(self, language: Language, level: str | None) -> Vocabulary:
        kept = self._levels_up_to(language, level) if level else None
        words = {language.fold(word) for word, label in self.entries if kept is None or label in kept}
        lexicon = language.lexicon
        inflected = {form for form, _ in lexicon.inflected_forms()}
        # Lists have entries such as `children` and あいさつする, which the lexicon has in dictionary form.
        words |= {
            language.base_form(word, 0, len(word))
            for word in words
            if not lexicon.offered[lexicon.number(word)] or word in inflected
        }
        if not any(map(lexicon.number, words)):
            raise InputError(f"{self.name} has no {language.name} words; give a list with one word a line")
        return Vocabulary(language, words=frozenset(words))

    def _levels_up_to(self, language: Language, level: str) -> list[str]:
        labels = {label for _, label in self.entries if label}
        if not labels:
            raise InputError(f"{self.name} has no level column to cut at {level}; give the file or the level")
        if labels <= set(language.levels):
            return list(language.levels[: level_number(language, level)])
        ordered = sorted(labels, key=lambda label: re.sub(r"\d+", lambda digits: digits[0].zfill(6), label))
        same = [label for label in ordered if label == _label(level)] or [
            label for label in ordered if _digits(label) == _digits(_label(level)) != ""
        ]
        if len(same) != 1:
            raise InputError(f"{self.name} has no level {level}; use {', '.join(ordered[:20])}")
        return ordered[: ordered.index(same[0]) + 1]


def read_word_list(source: Source, encoding: str | None = None) -> WordList:
    """A table with a column of words and perhaps one of levels, or just words."""
    name, lines = display_name(source), read_lines(source, encoding)
    opening = list(islice(filter(str.strip, lines), _HEADER_LINES))
    if any(_is_header(line, first=i == 0) for i, line in enumerate(opening)):
        cells = _table_cells(chain(opening, lines), name)
    else:
        cells = ((word, "") for line in chain(opening, lines) if line[0] != "#" for word in _line_words(line))
    entries = tuple(
        islice(((word, label) for cell, label in cells for word in _spellings(cell)), MAX_WORDS + 1)
    )
    if len(entries) > MAX_WORDS:
        raise InputError(f"{name} has over {MAX_WORDS:,} words; give a shorter list")
    if not entries:
        raise InputError(f"{name} has no words; write one a line")
    return WordList(name, entries)


def _is_header(line: str, *, first: bool) -> bool:
    """A plain list may hold the word `word` itself, so a header has further columns, or comes first."""
    cells = split_words(line.lower(), by_space=False)
    return line.lstrip().startswith("{") or (
        any(cell in _WORD_COLUMNS for cell in cells) and (first or len(cells) > 1)
    )


def _table_cells(lines: Iterable[str], name: str) -> Iterator[tuple[str, str]]:
    for row in parse_rows(lines, name, _WORD_COLUMNS):
        if isinstance(row, InputError):
            raise InputError(f"{name}: {row}")
        label = _row_level(row)
        yield from ((str(row[column]), label) for column in _WORD_COLUMNS if row.get(column))


def _row_level(row: Mapping[str, Any]) -> str:
    """From a level column or, as in the TOCFL list, from an id such as L2-0031."""
    found = next((str(row[key]) for key in row if str(key).startswith(_LEVEL_COLUMNS)), None)
    from_id = _ID_LEVEL.fullmatch(str(row.get("id", "")).strip())
    return _label(found or (from_id[1] if from_id else "")).removesuffix(".0")


def _line_words(line: str) -> list[str]:
    """Spaces part words, except within English, which has phrases."""
    return split_words(line, by_space=not line.replace("\u3000", " ").replace("\xa0", " ").isascii())


def _spellings(cell: str) -> Iterator[str]:
    """`杯(子)/杯子` holds 杯 and 杯子."""
    for part in re.split("[/／;；|｜、]", cell):
        for word in dict.fromkeys(_OPTIONAL.sub(kept, part) for kept in ("", r"\1")):
            if word := " ".join(word.split()).strip("~～〜"):
                yield word


def _label(level: str) -> str:
    return "".join(level.split()).upper()


def _digits(label: str) -> str:
    return re.sub(r"\D", "", label)
