"""Which words of a sentence a reader does not know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wordfit.documents import Prose
from wordfit.languages import Pos, Token
from wordfit.methods.target import Target
from wordfit.tasks.findings import Ignored
from wordfit.tasks.vocabulary import Vocabulary

_UNCOUNTED = (Pos.NAME, Pos.NUMBER, Pos.PUNCTUATION)
# Word lists leave out grammar, so a function word is hard only if one grades it above the first levels.
_BASIC_LEVELS = 2
_NEARBY = 4


@dataclass(frozen=True, slots=True)
class Spot:
    target: Target
    """With any ending that changes with the word."""
    nearby: frozenset[str]
    """The lemmas of the words around it."""
    is_in_term: bool


def counted_words(sentence: Prose, tokens: Sequence[Token], kept: Ignored) -> list[int]:
    """The tokens, by position, that count toward a text's level: not names, numbers, code or kept terms."""
    return [
        at
        for at, token in enumerate(tokens)
        if token.pos not in _UNCOUNTED
        and not (at and _is_unit(token, tokens[at - 1]))
        and sentence.span(token.start, token.end)
        and not kept.covers(sentence.text, token.start, token.end, token.lemma)
    ]


def hard_spots(
    sentence: Prose, tokens: Sequence[Token], counted: Sequence[int], known: Vocabulary
) -> list[Spot]:
    language, text = known.language, sentence.text
    spots: list[Spot] = []
    for at in counted:
        token = tokens[at]
        if (spots and token.start < spots[-1].target.end) or not _is_hard(token, known):
            continue
        place = language.place(text, token.start, token.end)
        if not known.knows(place.lemma):
            around = [*tokens[max(0, at - _NEARBY) : at], *tokens[at + 1 : at + 1 + _NEARBY]]
            spots.append(
                Spot(
                    Target(text, place.start, place.end, language, place),
                    frozenset(other.lemma for other in around),
                    language.is_in_term(text, place),
                )
            )
    return spots


def _is_unit(token: Token, previous: Token) -> bool:
    """Whether it is the short ending of a number, as in 3件 or 12日."""
    return previous.key[-1].isdigit() and previous.end == token.start and len(token.text) <= 2


def _is_hard(token: Token, known: Vocabulary) -> bool:
    language = known.language
    if (
        known.knows(token.lemma)
        or known.knows(token.key)
        or not re.search(f"[{language.alphabet}]", token.key)
        or (token.key.isascii() and len(token.key) == 1)
    ):
        return False
    lexicon = language.lexicon
    number = lexicon.number(token.lemma)
    return token.pos is not Pos.FUNCTION or bool(
        lexicon.offered[number] and lexicon.levels[number] > _BASIC_LEVELS
    )
