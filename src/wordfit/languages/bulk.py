"""Analysis of millions of sentences at once, for indexes: the keys that `Language.keys` gives, as arrays.

Each language has a `bulk` module with an `Analyser`. Work is done once for each distinct word wherever the
tokeniser allows it, and rules run over whole arrays.
"""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordfit.interning import split_lines
from wordfit.languages.base import Language, Pos

Ints = NDArray[np.int64]
Codes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

PARTS = tuple(Pos)
PART_CODE = {pos: code for code, pos in enumerate(PARTS)}
EDGE = 0
"""The role, in every language's rules, of a sentence boundary."""


class Text(NamedTuple):
    """Sentences as numbers into `forms`. Form 0 is empty: it opens each sentence and closes the last."""

    tokens: NDArray[np.int32]
    forms: list[str]


class Links(NamedTuple):
    """Nouns that stand in one case to predicates, by their positions among the tokens."""

    case: str
    nouns: Ints
    predicates: Ints


@dataclass(frozen=True, slots=True)
class Analysis:
    tokens: NDArray[np.int32]
    keys: list[str]
    """The key of each form. Several forms can share one."""
    parts: Codes
    """Each token's part of speech, as a place in `PARTS`."""
    links: list[Links]
    noun: Callable[[int], str]
    """The dictionary form of a form that is used as a noun."""
    predicate: Callable[[int], str]


class BulkAnalyser(ABC):
    packages: ClassVar[tuple[str, ...]]
    """The libraries that decide how text is cut."""
    reach: ClassVar[int]
    """A number of characters that nearly always holds five words."""
    articles: ClassVar[frozenset[str]] = frozenset()
    """Keys that `Language.fill` may change to suit the word after them."""
    ten_minutes: ClassVar[str]
    """About how much text two cores index in ten minutes."""

    def __init__(self, language: Language) -> None:
        self.language = language

    @property
    def identity(self) -> str:
        return ", ".join([f"wordfit-{self.language.code} 1", *(f"{p} {version(p)}" for p in self.packages)])

    def fold_all(self, texts: Sequence[str]) -> list[str]:
        """Fold texts that hold no line ends."""
        return self.language.fold("\n".join(texts)).split("\n") if texts else []

    def sentences(self, text: str) -> list[str]:
        """The sentences that `Language.sentences` finds, in a text whose lines end with a line feed."""
        ends = [match.end() for match in self.language.sentence_end.finditer(text)]
        return lines_of("\n".join([text[a:b] for a, b in zip([0, *ends], [*ends, len(text)], strict=True)]))

    @abstractmethod
    def keys(self, texts: Sequence[str]) -> list[list[str]]:
        """`Language.keys` of each of many texts that hold no line ends."""

    @abstractmethod
    def read(self, sentences: Sequence[str]) -> Analysis:
        """Analyse raw sentences."""

    @abstractmethod
    def read_words(self, text: Text) -> Analysis:
        """Analyse sentences that someone else has cut into words."""


@cache
def analyser_for(language: Language) -> BulkAnalyser:
    found: BulkAnalyser = importlib.import_module(f"{type(language).__module__}.bulk").Analyser(language)
    return found


def lines_of(text: str) -> list[str]:
    """The lines that are not blank, stripped."""
    return list(filter(None, map(str.strip, text.split("\n"))))


def as_lines(texts: Iterable[str]) -> bytes:
    """UTF-8 lines. The commonest wide spaces are made plain, which saves `spaced` a second pass."""
    return "\n".join([*texts, ""]).replace("\u3000", " ").replace("\xa0", " ").encode()


def spaced(lines: bytes) -> Text:
    """Number the words of lines in which spaces separate them."""
    return Text(*split_lines(lines))


class Roles:
    """The role of each token in a language's case rules, with the steps that such rules take."""

    def __init__(self, roles: Codes) -> None:
        self._roles = roles

    def where(self, role: int) -> Ints:
        return np.flatnonzero(self._roles == int(role))

    def at(self, positions: Ints, *roles: int) -> Mask:
        """Which positions have one of the roles."""
        wanted = np.zeros(256, np.bool_)
        wanted[list(roles)] = True
        return wanted[self._roles.take(positions, mode="clip")]

    def skip(self, positions: Ints, step: int, *roles: int) -> Ints:
        """From each position on, in steps, the first one that has none of the roles."""
        positions = positions.copy()
        moving = np.flatnonzero(self.at(positions, *roles))
        while len(moving):
            positions[moving] += step
            moving = moving[self.at(positions[moving], *roles)]
        return positions
