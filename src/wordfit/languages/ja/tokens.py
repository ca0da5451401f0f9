"""Japanese words, cut by Sudachi."""

import re
import threading
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from wordfit.languages.base import Pos, Token
from wordfit.languages.cjk import fold_latin

if TYPE_CHECKING:
    from sudachipy import Dictionary, Morpheme, Tokenizer

# Sudachi refuses more than 49,149 bytes a call, or 65,535 once normalised, and ﷺ grows to 33 bytes.
_PART = re.compile(r".{1,1900}\Z|.{1,1900}(?<=[。\n])|.{1,1900}(?<=[、\s])|.{1,1900}", re.DOTALL)
_POS = {
    "固有名詞": Pos.NAME,
    "数詞": Pos.NUMBER,
    "助動詞語幹": Pos.FUNCTION,
    "名詞": Pos.NOUN,
    "動詞": Pos.VERB,
    "形容詞": Pos.ADJECTIVE,
    "形状詞": Pos.ADJECTIVE,
    "副詞": Pos.ADVERB,
    "補助記号": Pos.PUNCTUATION,
}
_OPEN_COMPOUNDS = ("名詞", "接頭辞", "接尾辞", "形状詞")
_CLOSE_COMPOUNDS = ("名詞", "接尾辞", "形状詞")
_local = threading.local()


@cache
def dictionary() -> "Dictionary":
    from sudachipy import Dictionary

    return Dictionary(dict="core")


def tokenizer() -> "Tokenizer":
    """This thread's tokeniser: Sudachi's cannot be shared."""
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = dictionary().tokenizer()
    found: Tokenizer = _local.tokenizer
    return found


def part_of_speech(tags: tuple[str, ...]) -> Pos:
    return _POS.get(tags[1]) or _POS.get(tags[0], Pos.FUNCTION)


def parts(text: str) -> list[str]:
    """The text in pieces that are short enough for Sudachi."""
    return [text] if len(text) <= 1900 else _PART.findall(text)


def morphemes(text: str) -> Iterator[tuple[int, int, "Morpheme"]]:
    """Each morpheme with its span, but for blanks and the empty ones that normalising leaves (… is ...)."""
    for part in _PART.finditer(text):
        for morpheme in tokenizer().tokenize(part[0]):
            start, end = part.start() + morpheme.begin(), part.start() + morpheme.end()
            if text[start:end].strip():
                yield start, end, morpheme


def tokenize(text: str) -> list[Token]:
    folded = fold_latin(text)
    return [
        Token(
            text[start:end],
            start,
            end,
            folded[start:end],
            fold_latin(morpheme.dictionary_form()),
            part_of_speech(morpheme.part_of_speech()),
        )
        for start, end, morpheme in morphemes(text)
    ]


def is_in_compound(text: str, start: int, end: int) -> bool:
    """Whether a noun or an affix is joined to either end of a span, as in 工作|機械 and 高齢|者."""
    found = list(morphemes(text))
    for (_, joint, left), (right_start, _, right) in pairwise(found):
        if joint == right_start and joint in (start, end):
            before, after = left.part_of_speech(), right.part_of_speech()
            if before[0] == "接頭辞" and left.surface() not in "おご御":
                return True
            if before[0] in _OPEN_COMPOUNDS and before[2] != "副詞可能" and after[0] in _CLOSE_COMPOUNDS:
                return True
    return False
