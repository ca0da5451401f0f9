"""What `compare` and `search` share: finding the index for a few words, and quoting from it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from wordfit.errors import InputError, ResourceError
from wordfit.languages import LANGUAGES, Language
from wordfit.tasks.resources import Resources

if TYPE_CHECKING:
    from wordfit.corpus.index import Index

MAX_TOP = 100

_QUOTED_REACHES = 2
_UNSEEN = 1e-10
_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class Quotation:
    """A sentence of the corpus, and the span in it of what it shows. A long one is cut short with …"""

    text: str
    start: int
    end: int


def check_top(top: int) -> None:
    if not 1 <= top <= MAX_TOP:
        raise InputError(f"top must be from 1 to {MAX_TOP}")


def index_for(resources: Resources, text: str, lang: str | None, verb: str) -> "Index":
    """A few Han characters could be Chinese or Japanese, so the indexes at hand help to decide."""
    from wordfit.corpus.contexts import word_counts

    words = _LETTERS.findall(text)
    able = [
        language
        for language in ([] if lang or resources.fixed_language else LANGUAGES.values())
        if resources.index_path(language) and re.fullmatch(f"[{language.alphabet}]*", "".join(words))
    ]
    if not words and len(able) != 1 and not (lang or resources.fixed_language):
        raise InputError(
            f"{verb} has no words to tell the language by; give --lang{', and --index' * (not able)}"
        )

    def familiarity(index: "Index") -> float:
        counts = zip(words, word_counts(index, words), strict=True)
        return sum(
            math.log(n / (index.tokens + 1) + index.language.frequency(word) + _UNSEEN) for word, n in counts
        )

    indexes = [
        resources.required_index(language, verb) for language in able or [resources.language(text, lang)]
    ]
    index = max(indexes, key=familiarity) if indexes[1:] else indexes[0]
    if index.only_words and not (words and index.only_words.issuperset(index.language.keys(" ".join(words)))):
        raise ResourceError(
            f"{index.path} was cut down to a list of words; {verb} needs one that has them all"
        )
    return index


def quote(index: "Index", phrase: Sequence[str], script: str) -> Quotation | None:
    """If the corpus has one, it is in the script of the user's text, `script`."""
    from wordfit.corpus.examples import clean_example
    from wordfit.languages.bulk import analyser_for

    if not phrase or (example := clean_example(index, phrase, _tag(index.language, script))) is None:
        return None
    text, start, end = example.text, example.start, example.end
    reach = _QUOTED_REACHES * analyser_for(index.language).reach
    before, after = _shortened(text[:start][::-1], reach)[::-1], _shortened(text[end:], reach)
    return Quotation(before + text[start:end] + after, len(before), len(before) + end - start)


@lru_cache(16)
def _tag(language: Language, text: str) -> str:
    return language.tag(text)


def _shortened(side: str, reach: int) -> str:
    """The start of a long text: up to the end of a clause, or else of a word, if there is one."""
    if len(side) <= reach:
        return side
    ends = (side.rfind(mark, reach // 3, reach) for mark in "、，；, ")
    return side[: next((end for end in ends if end >= 0), reach)].rstrip() + "…"


def written_for(text: str, language: Language, words: Sequence[str]) -> list[str]:
    """Folded words in the script of the user's text."""
    return language.in_script_of("\n".join(words), text).split("\n") if words else []
