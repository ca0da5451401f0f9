"""The common words that a learner may have meant by one: its synonyms, and those that share a character with it."""

from functools import cache

import numpy as np

from wordfit.languages import Language, Pos
from wordfit.languages.lexicon import Trait

_LEAST_ZIPF = 3.0
_MIDDLE_LEVEL = 4
# A sentence counts as having so many more easy words, so that a very short one is not judged by one hard word.
_EASY_START = 3
_MOST = 30
_SHARED_WORTH = 0.5
_CONTENT = (Trait.NOUN | Trait.VERB | Trait.ADJECTIVE | Trait.ADVERB).value


class Relatives:
    def __init__(self, language: Language) -> None:
        self._language, self._lexicon = language, language.lexicon
        is_content = self._lexicon.traits & _CONTENT > 0
        self._is_common = self._lexicon.offered & is_content & (self._lexicon.zipf >= _LEAST_ZIPF)
        self._by_character: dict[str, list[int]] = {}
        for number in np.flatnonzero(self._is_common & (self._lexicon.levels > 0)).tolist():
            for character in set(self._lexicon.words[number]):
                self._by_character.setdefault(character, []).append(number)

    def is_basic(self, word: str) -> bool:
        """Whether learners are taught the word before the last level. The model misjudges rarer ones."""
        number = self._lexicon.number(word)
        level, zipf = self._lexicon.levels[number], self._lexicon.zipf[number]
        return bool(0 < level < len(self._language.levels) and zipf >= _LEAST_ZIPF)

    def hard_share(self, sentence: str) -> float:
        """How many of the words are past a learner's middle levels. Who writes many seldom picks a wrong one."""
        tokens = (token for token in self._language.tokenize(sentence) if token.pos is not Pos.PUNCTUATION)
        levels = [self._lexicon.levels[self._lexicon.number(token.lemma)] for token in tokens]
        return float(sum(not 0 < level <= _MIDDLE_LEVEL for level in levels) / (len(levels) + _EASY_START))

    def of(self, word: str) -> list[str]:
        """The closest and commonest, less opposites, siblings, and shorter words, which a model overrates."""
        lexicon, own = self._lexicon, self._lexicon.number(word)
        links = lexicon.links(own)
        closeness = np.zeros(len(lexicon.words))
        closeness[links.numbers] = links.strengths
        for character in set(word):
            closeness[self._by_character.get(character, [])] += _SHARED_WORTH
        closeness[[own, *lexicon.contrasts(own)]] = 0
        near = np.flatnonzero(closeness * self._is_common)
        best = near[
            np.argsort(-closeness[near] * (lexicon.zipf[near] - _LEAST_ZIPF + 0.5), kind="stable")[:_MOST]
        ]
        found = (lexicon.words[number] for number in best)
        return [
            other
            for other in found
            if len(other) >= len(word) and not self._language.are_opposed(word, other)
        ]


@cache
def relatives(language: Language) -> Relatives:
    return Relatives(language)
