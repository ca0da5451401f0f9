"""Words that fit a target's place well, and mean something else: its opposites and its siblings."""

import numpy as np

from wordfit.languages.lexicon.table import strengths
from wordfit.methods.target import Target

_MOST_FOLLOWED = 12
_LEAST_LINK, _CLOSER = 0.15, 1.5


class Contrasted:
    """`lemma in contrasted` says whether the lists, the dictionaries or a word's form set it against the target."""

    def __init__(self, target: Target) -> None:
        self._language, self._usual = target.language, target.usual
        lexicon = self._language.lexicon
        # A phrase also takes the contrasts of its last word: snow, for `heavy rain`.
        heads = {self._usual, self._usual.rpartition(" ")[2]}
        listed = {number for head in heads for number in lexicon.contrasts(lexicon.number(head))}
        self._names = " ".join(lexicon.words[number] for number in listed)
        self._numbers = listed.union(
            *(self._closer_to(other, target.number) for other in self._commonest(listed))
        )

    def __contains__(self, lemma: str) -> bool:
        language = self._language
        # What a word shares with its siblings is only the name of their kind: 星期 in 星期一.
        is_kind = not language.separator and lemma in self._usual and lemma in self._names
        return (
            is_kind
            or language.are_opposed(self._usual, lemma)
            or not self._numbers.isdisjoint(map(language.lexicon.number, language.lemmas_of(lemma)))
        )

    def _commonest(self, numbers: set[int]) -> list[int]:
        return sorted(numbers, key=lambda number: (-self._language.lexicon.zipf[number], number))[
            :_MOST_FOLLOWED
        ]

    def _closer_to(self, other: int, own: int) -> list[int]:
        """The synonyms of an opposite, as `loan` is of `lend`, unless they are nearly as close to the target."""
        lexicon = self._language.lexicon
        links = lexicon.links(other)
        bar = np.maximum(_LEAST_LINK, _CLOSER * strengths(lexicon.links(own).of(links.numbers)))
        found: list[int] = links.numbers[links.strengths > bar].tolist()
        return found
