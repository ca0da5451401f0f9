"""Words and edits, located by offsets into the untouched text."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Pos(StrEnum):
    """A coarse part of speech that means the same in every language."""

    NOUN = "noun"
    VERB = "verb"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"
    NAME = "name"
    NUMBER = "number"
    FUNCTION = "function"
    PUNCTUATION = "punctuation"


class Token(NamedTuple):
    """A word or a mark. `text` is the original sliced at `start:end`, and is never empty or blank."""

    text: str
    start: int
    end: int
    key: str
    """The folded form, under which the word is counted and looked up."""
    lemma: str
    """The folded dictionary form."""
    pos: Pos


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in place of the code points `start:end`."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Make edits that do not overlap. Their offsets all refer to `text` as given."""
    parts, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        parts += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join(parts) + text[done:]
