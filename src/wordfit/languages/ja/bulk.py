"""Japanese in bulk. Sudachi is asked about each distinct dictionary entry once."""

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordfit.languages.base import Pos
from wordfit.languages.bulk import EDGE, PART_CODE, Analysis, BulkAnalyser, Roles, Text
from wordfit.languages.cjk import fold_latin
from wordfit.languages.ja import frames, tokens

if TYPE_CHECKING:
    from sudachipy import Morpheme


class _Word(NamedTuple):
    key: str
    lemma: str
    part: int
    role: int


_BOUNDARY = _Word("", "", 0, EDGE)
_BLANK = -1
_LONGEST_WORD = 100
_NOUNS = frozenset(PART_CODE[pos] for pos in (Pos.NOUN, Pos.NAME, Pos.NUMBER))


def _describe(written: str, morpheme: "Morpheme", *, alone: bool = False) -> _Word:
    key = fold_latin(written)
    part, role = _kind(key if key in frames.GRAMMAR else "", morpheme.part_of_speech(), alone)
    if alone and role == frames.Role.SURU and len(key) == 1:
        return _Word(key, "する", part, role)
    inflects = part not in _NOUNS and morpheme.surface() == written
    return _Word(key, fold_latin(morpheme.dictionary_form()) if inflects else key, part, role)


@cache
def _kind(key: str, tags: tuple[str, ...], alone: bool) -> tuple[int, int]:
    return PART_CODE[tokens.part_of_speech(tags)], frames.role(key, tags, alone=alone)


@lru_cache(maxsize=1 << 18)
def _describe_alone(written: str) -> _Word:
    """A word that Sudachi would cut further is described by its last part, which is its head."""
    if not written.strip():
        return _BOUNDARY
    return _describe(written, tokens.tokenizer().tokenize(written[-_LONGEST_WORD:])[-1], alone=True)


class Analyser(BulkAnalyser):
    packages = ("sudachipy", "sudachidict_core")
    reach = 14
    ten_minutes = "1.5G"

    def keys(self, texts: Sequence[str]) -> list[list[str]]:
        cut = tokens.tokenizer().tokenize
        written = [[m.surface() for part in tokens.parts(text) for m in cut(part)] for text in texts]
        keys = iter(self.fold_all([word for words in written for word in words]))
        return [[key for _, key in zip(words, keys, strict=False) if key.strip()] for words in written]

    def read(self, sentences: Sequence[str]) -> Analysis:
        cut = tokens.tokenizer().tokenize
        words, numbers = [_BOUNDARY], array("i", [0])
        known: dict[tuple[str, int], int] = {}

        def learn(morpheme: "Morpheme") -> int:
            written = morpheme.surface()
            number = known[written, morpheme.word_id()] = len(words) if written.strip() else _BLANK
            words.append(_describe(written, morpheme) if number != _BLANK else _BOUNDARY)
            return number

        for sentence in sentences:
            for part in tokens.parts(sentence):
                numbers.extend([known.get((m.surface(), m.word_id())) or learn(m) for m in cut(part)])
            numbers.append(0)
        found = np.asarray(numbers, np.int32)
        return _analyse(found[found != _BLANK], words)

    def read_words(self, text: Text) -> Analysis:
        return _analyse(text.tokens, [_describe_alone(form) for form in text.forms])


def _analyse(numbers: NDArray[np.int32], words: list[_Word]) -> Analysis:
    keys = [word.key for word in words]
    parts = np.array([word.part for word in words], np.uint8)[numbers]
    roles = np.array([word.role for word in words], np.uint8)[numbers]

    def predicate(form: int) -> str:
        return words[form].lemma + ("する" if words[form].role == frames.Role.VERBAL_NOUN else "")

    return Analysis(numbers, keys, parts, frames.links(Roles(roles)), keys.__getitem__, predicate)
