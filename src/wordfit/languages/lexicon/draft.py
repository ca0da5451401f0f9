"""A lexicon while it is being compiled from dictionaries."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from pathlib import Path

import numpy as np

_LARGEST_GROUP = 2000


class Link(IntEnum):
    """The kinds of group that words can share."""

    SYNONYM = 0
    """A thesaurus's group, or the translations of one sense."""
    GLOSS = 1
    GLOSS_WORD = 2
    TOPIC = 3
    """A wider class of a thesaurus, or a cross-reference."""
    SIBLING = 4
    """Of one kind but not the same, by a thesaurus."""


class Trait(IntFlag):
    NOUN = 1
    VERB = 2
    ADJECTIVE = 4
    ADVERB = 8
    TRANSITIVE = 16
    INTRANSITIVE = 32
    COMMON = 64
    LISTED = 128
    """It is in a dictionary, and not only in the frequency table."""
    OFFERED = 256
    """It may be suggested: it is no name, slur or unusual spelling."""
    BORROWED = 512


@dataclass(slots=True)
class Word:
    number: int
    traits: int = 0
    level: int = 0
    """From 1, the easiest. 0 if the word is in no graded list."""
    reading: str = ""
    gloss: str = ""
    usual: str = ""
    """The usual spelling, if this is another."""
    frequency: float = 0.0
    examples: int = 0
    """How often it comes in the example sentences of a learners' word list, which are everyday speech."""


class Draft:
    def __init__(self, frequencies: Mapping[str, float]) -> None:
        self.frequencies = frequencies
        self.words: dict[str, Word] = {}
        self._forms: dict[tuple[str, int], None] = {}
        self._groups: dict[tuple[int, Hashable], int] = {}
        self._weights: dict[tuple[int, int], float] = {}
        self._sides: dict[tuple[int, int, int], None] = {}

    def word(self, text: str) -> Word:
        if text not in self.words:
            self.words[text] = Word(len(self.words), frequency=self.frequencies.get(text, 0.0))
        return self.words[text]

    def grade(self, word: Word, level: int) -> None:
        word.level = min(word.level or level, level)

    def inflects(self, word: Word, forms: Iterable[str]) -> None:
        self._forms.update(dict.fromkeys((form, word.number) for form in forms))

    def link(self, word: Word, kind: Link, group: Hashable, weight: float = 1.0) -> None:
        key = word.number, self._groups.setdefault((kind, group), len(self._groups))
        if weight > self._weights.get(key, 0):
            self._weights[key] = weight

    def contrast(self, word: Word, scale: int, side: int) -> None:
        """Put a word on one side of a scale (rise, fall) or at one point of it (Monday, Tuesday)."""
        self._sides[word.number, scale, side] = None

    def save(self, folder: Path) -> None:
        words = list(self.words.values())
        texts = {
            "words": self.words,
            "details": (f"{word.reading}\t{word.gloss}" for word in words),
            "forms": (form for form, _ in self._forms),
        }
        for name, lines in texts.items():
            (folder / f"{name}.txt").write_bytes("\n".join(lines).encode())
        arrays = {
            "traits": np.array([word.traits for word in words], np.int16),
            "levels": np.array([word.level for word in words], np.int8),
            "zipf": np.array([math.log10(word.frequency * 1e9 + 1) for word in words], np.float32),
            "usual": np.array(
                [self.words.get(word.usual or text, word).number for text, word in self.words.items()],
                np.int32,
            ),
            "everyday": np.log1p([word.examples for word in words], dtype=np.float32),
            "form_words": np.array([number for _, number in self._forms], np.int32),
            "sides": np.array(sorted(self._sides), np.int32).T,
        } | self._link_arrays()
        for name, array in arrays.items():
            np.save(folder / f"{name}.npy", np.ascontiguousarray(array))

    def _link_arrays(self) -> dict[str, np.ndarray]:
        """Memberships by word and by group. Each word's weights of one kind are a unit tf-idf vector."""
        words, groups = np.array(list(self._weights), np.int32).T
        kinds = np.array([kind for kind, _ in self._groups], np.int8)
        sizes = np.bincount(groups)[groups]
        weights = np.fromiter(self._weights.values(), np.float32) * np.log(len(self.words) / sizes)
        kept = (sizes > 1) & (sizes <= _LARGEST_GROUP)
        words, groups, weights = words[kept], groups[kept], weights[kept]
        vectors = words * len(Link) + kinds[groups]
        weights = (weights / np.sqrt(np.bincount(vectors, weights**2))[vectors]).astype(np.float32)
        arrays = {"kinds": kinds}
        for name, keys, values, count in (
            ("word", words, groups, len(self.words)),
            ("group", groups, words, len(kinds)),
        ):
            order = np.argsort(keys, kind="stable")
            arrays[f"{name}_starts"] = np.searchsorted(keys[order], np.arange(count + 1)).astype(np.int32)
            arrays[f"{name}_links"], arrays[f"{name}_weights"] = values[order], weights[order]
        return arrays
