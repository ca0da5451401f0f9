"""A compiled lexicon, ready to use."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordfit.files.cache import cached
from wordfit.languages.lexicon.draft import Draft, Link, Trait

log = logging.getLogger(__name__)

VERSION = 2
"""Raise it when compiling changes, so that older lexicons in the cache are not used."""

Numbers = NDArray[np.integer[Any]]


_WORTH = {Link.SYNONYM: 1, Link.GLOSS: 1, Link.GLOSS_WORD: 0.4, Link.TOPIC: 0.3}
_WORTHS = np.array([_WORTH.get(kind, 0) for kind in Link])


def strengths(cosines: NDArray[np.float64]) -> NDArray[np.float64]:
    found: NDArray[np.float64] = np.einsum("wk,k->w", cosines, _WORTHS)
    return found


@dataclass(frozen=True, slots=True)
class Links:
    """The words that share a group with one word. Each has a cosine for each kind of `Link`."""

    numbers: Numbers
    cosines: NDArray[np.float64]

    @property
    def strengths(self) -> NDArray[np.float64]:
        """All kinds in one figure."""
        return strengths(self.cosines)

    def of(self, numbers: Numbers) -> NDArray[np.float64]:
        if not len(self.numbers):
            return np.zeros((len(numbers), len(Link)))
        at = np.searchsorted(self.numbers, numbers).clip(max=len(self.numbers) - 1)
        found: NDArray[np.float64] = self.cosines[at] * (self.numbers[at] == numbers)[:, None]
        return found


class Lexicon:
    """Words are folded dictionary forms. Word 0 is empty, and stands for any that is not listed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.words = self._lines("words")
        self._numbers = dict(zip(self.words, range(len(self.words)), strict=True))
        self._arrays = {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")}
        self.traits, self.levels, self.zipf, self.everyday, self.usual = (
            self._arrays[name] for name in ("traits", "levels", "zipf", "everyday", "usual")
        )
        self.offered = self.traits & Trait.OFFERED > 0

    @classmethod
    def load(cls, name: str, sources: Iterable[str], compile: Callable[[], Draft]) -> Self:
        """From the cache. It is compiled again whenever one of the `sources`, a version or a text, changes."""

        def build(folder: Path) -> None:
            log.info("Compiling the %s dictionaries. This is done once.", name)
            compile().save(folder)

        digest = hashlib.sha256("\n".join(sources).encode()).hexdigest()[:10]
        return cls(cached(f"lexicons/{name.lower()}-{digest}-v{VERSION}", build))

    def number(self, word: str) -> int:
        return self._numbers.get(word, 0)

    def reading(self, number: int) -> str:
        return self._details[number].partition("\t")[0]

    def gloss(self, number: int) -> str:
        return self._details[number].partition("\t")[2]

    def is_respelling(self, one: int, other: int) -> bool:
        """Whether two listed words are one, as colour and color are, or 鍵 and かぎ."""
        return bool(one and other) and (
            self.usual[one] == self.usual[other]
            or self.reading(one) == self.words[other]
            or self.reading(other) == self.words[one]
        )

    def inflected_forms(self) -> Iterable[tuple[str, int]]:
        """The commoner forms of the commoner words, each with its word's number."""
        return zip(self._lines("forms"), self._arrays["form_words"].tolist(), strict=False)

    def links(self, number: int) -> Links:
        arrays = self._arrays
        own = slice(*arrays["word_starts"][number : number + 2])
        groups = arrays["word_links"][own]
        starts = arrays["group_starts"][groups]
        sizes = arrays["group_starts"][groups + 1] - starts
        rows = np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        numbers, at = np.unique(arrays["group_links"][rows], return_inverse=True)
        cosines = np.bincount(
            at * len(Link) + np.repeat(arrays["kinds"][groups], sizes),
            arrays["group_weights"][rows] * np.repeat(arrays["word_weights"][own], sizes),
            len(numbers) * len(Link),
        )
        return Links(numbers, cosines.reshape(-1, len(Link)).astype(np.float64))

    def contrasts(self, number: int) -> set[int]:
        """The words on another side of a scale that this one is on, and on none of its own sides."""
        words, scales, sides = self._arrays["sides"]
        own = slice(*np.searchsorted(words, (number, number + 1)))
        if own.start == own.stop:
            return set()
        return set(words[np.isin(scales, scales[own])].tolist()) - set(
            words[np.isin(sides, sides[own])].tolist()
        )

    @cached_property
    def _details(self) -> list[str]:
        return self._lines("details")

    def _lines(self, name: str) -> list[str]:
        return (self.folder / f"{name}.txt").read_bytes().decode().split("\n")
