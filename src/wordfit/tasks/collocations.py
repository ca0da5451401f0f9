"""The verb or adjective that goes with a noun, by each language's list: `strong` with `tea`, not `powerful`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from wordfit.languages import Language, Pos, Token

_RULE = re.compile(r"(?P<written>.+)>(?P<meant>.+) (?P<side>before|after|beside):(?P<partners>.+)")
_SIDES = {"before": ("before",), "after": ("after",), "beside": ("before", "after")}
_MODIFIERS = (Pos.ADJECTIVE, Pos.ADVERB, Pos.NUMBER)
_REACH = 6

Pairing = tuple[str, str, str]
"""A word, the side of a partner that it stands on, and the partner."""


def listed_words(listed: str) -> list[str]:
    return [word.replace("_", " ") for word in listed.split()]


def _values(line: str) -> list[str]:
    return line.partition(":")[2].split()


class Collocations:
    def __init__(self, language: Language) -> None:
        between, after_only, exempt, *rules = language.data("collocates.txt")
        self._between = {"before": set(_values(between)), "after": {*_values(between), *_values(after_only)}}
        self._exempt = tuple(_values(exempt))
        self._usual: dict[Pairing, list[str]] = {}
        self._right: set[Pairing] = set()
        for rule in map(_RULE.fullmatch, rules):
            assert rule
            meant, sides, partners = (
                listed_words(rule["meant"]),
                _SIDES[rule["side"]],
                rule["partners"].split(),
            )
            self._right.update(product(meant, sides, partners))
            for pairing in product(rule["written"].split(), sides, partners):
                self._usual.setdefault(pairing, []).extend(meant)
        self.slips = frozenset(word for word, _, _ in self._usual)
        """The words that are wrong with some partner."""

    def pairings(self, words: Sequence[str], tokens: Sequence[Token], at: range) -> list[Pairing]:
        """For the word `at` some of the tokens, under any of its dictionary forms."""
        if not words or (tokens[at[-1]].key not in words and tokens[at[-1]].key.endswith(self._exempt)):
            return []
        left, right = tokens[: at.start], tokens[at.stop :]
        return [
            (word, side, spelling)
            for side, outwards in (("before", right[:_REACH]), ("after", left[-_REACH:][::-1]))
            for partner in self._partners(outwards, side)
            for word, spelling in product(words, dict.fromkeys((partner.lemma, partner.key)))
        ]

    def usual(self, pairings: Sequence[Pairing]) -> list[str]:
        """What is usually written in the word's place."""
        return [meant for pairing in pairings for meant in self._usual.get(pairing, ())]

    def is_usual(self, pairings: Sequence[Pairing]) -> bool:
        return not self._right.isdisjoint(pairings)

    def _partners(self, outwards: Sequence[Token], side: str) -> Iterator[Token]:
        """As far as the phrase goes. One noun may come between: 薬を毎日飲む, a spelling error."""
        for i, token in enumerate(outwards):
            yield token
            if token.key in self._between[side] or token.pos in _MODIFIERS:
                continue
            if token.pos is Pos.NOUN and side == "before":
                yield from outwards[i + 1 : i + 2]
            if token.pos is not Pos.NOUN or side == "before" or i > 0:
                return
