"""Opposites and siblings. One English list serves every language, through its dictionary's glosses."""

from collections import defaultdict
from collections.abc import Iterable

from wordfit.languages.lexicon.bilingual import Entry
from wordfit.languages.lexicon.draft import Draft, Word

_MAIN_GLOSS = 0.7


class Contrasts:
    """From lines such as `rise, go up / fall, drop`: a scale, whose sides hold words that agree."""

    def __init__(self, draft: Draft, lines: Iterable[str]) -> None:
        self._draft = draft
        self._places: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        self._sides = 0
        for line in lines:
            self.add([[word.strip() for word in side.split(",")] for side in line.split("/")])

    def add(self, sides: Iterable[Iterable[str]]) -> None:
        scale = self._sides
        for side in sides:
            for word in side:
                self._places[word].append((scale, self._sides))
            self._sides += 1

    def place_by_glosses(self, word: Word, entry: Entry) -> None:
        for _, gloss, weight in entry.weighted_glosses():
            if weight >= _MAIN_GLOSS:
                self._place(word, gloss)

    def place_listed_words(self) -> None:
        for text in self._places.keys() & self._draft.words.keys():
            self._place(self._draft.words[text], text)

    def _place(self, word: Word, listed: str) -> None:
        for scale, side in self._places.get(listed, ()):
            self._draft.contrast(word, scale, side)
