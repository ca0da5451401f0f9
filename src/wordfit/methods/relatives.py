"""The common words that a learner may have meant by one: its synonyms, and those that share a character with it."""

from functools import cache

import numpy as np

from wordfit.languages import Language

LEAST_ZIPF = 3.0
"""A rarer word, as written or as a relative, is left alone: the model knows too little of it."""

_MOST = 30
_SHARED_WORTH = 0.5


class Relatives:
    def __init__(self, language: Language) -> None:
        self._language, self._lexicon = language, language.lexicon
        self._is_common = self._lexicon.offered & (self._lexicon.zipf >= LEAST_ZIPF)
        self._by_character: dict[str, list[int]] = {}
        for number in np.flatnonzero(self._is_common & (self._lexicon.levels > 0)).tolist():
            for character in set(self._lexicon.words[number]):
                self._by_character.setdefault(character, []).append(number)

    def is_common(self, word: str) -> bool:
        return bool(self._lexicon.zipf[self._lexicon.number(word)] >= LEAST_ZIPF)

    def of(self, word: str) -> list[str]:
        """The closest and commonest, less opposites and siblings."""
        lexicon, own = self._lexicon, self._lexicon.number(word)
        links = lexicon.links(own)
        closeness = np.zeros(len(lexicon.words))
        closeness[links.numbers] = links.strengths
        for character in set(word):
            closeness[self._by_character.get(character, [])] += _SHARED_WORTH
        closeness[[own, *lexicon.contrasts(own)]] = 0
        near = np.flatnonzero(closeness * self._is_common)
        best = near[
            np.argsort(-closeness[near] * (lexicon.zipf[near] - LEAST_ZIPF + 0.5), kind="stable")[:_MOST]
        ]
        return [lexicon.words[n] for n in best if not self._language.are_opposed(word, lexicon.words[n])]


@cache
def relatives(language: Language) -> Relatives:
    return Relatives(language)
