"""The verb or adjective that goes with a noun, by each language's list: `strong` with `tea`, not `powerful`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from wordfit.languages import Language, Pos, Token

_RULE = re.compile(r"(?P<written>.+)>(?P<meant>.+) (?P<side>before|after|beside):(?P<partners>.+)")
_SIDES = {"before": ("before",), "after": ("after",), "beside": ("before", "after")}
_MODIFIERS = (Pos.ADJECTIVE, Pos.ADVERB, Pos.NUMBER)
_REACH = 6


def listed_words(listed: str) -> list[str]:
    return [word.replace("_", " ") for word in listed.split()]


class Collocations:
    def __init__(self, language: Language) -> None:
        between, *rules = language.data("collocates.txt")
        self._between = frozenset(between.removeprefix("between:").split())
        self._usual: dict[tuple[str, str, str], list[str]] = {}
        for rule in map(_RULE.fullmatch, rules):
            assert rule
            for key in product(rule["written"].split(), _SIDES[rule["side"]], rule["partners"].split()):
                self._usual.setdefault(key, []).extend(listed_words(rule["meant"]))
        self.slips = frozenset(word for word, _, _ in self._usual)
        """The words that are wrong with some partner."""

    def usual(self, words: Sequence[str], left: Sequence[Token], right: Sequence[Token]) -> list[str]:
        """What is usually written in place of one of `words`, between these tokens."""
        return [
            meant
            for side, outwards in (("before", right[:_REACH]), ("after", left[-_REACH:][::-1]))
            for partner in self._partners(outwards)
            for word, spelling in product(words, dict.fromkeys((partner.lemma, partner.key)))
            for meant in self._usual.get((word, side, spelling), ())
        ]

    def _partners(self, outwards: Sequence[Token]) -> Iterator[Token]:
        """Tokens as far as one that ends the phrase. One noun does not: `a spelling mistake`, 薬を毎日飲む."""
        nouns = 0
        for token in outwards:
            yield token
            if token.key not in self._between and token.pos not in _MODIFIERS:
                nouns += 1
                if nouns > 1 or token.pos is not Pos.NOUN:
                    return
