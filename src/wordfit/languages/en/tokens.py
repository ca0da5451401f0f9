"""English words, cut by rule. A word takes the part of speech that its neighbour allows and it can have."""

import re

from wordfit.languages.base import Pos, Token
from wordfit.languages.en import forms

TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|(?:[^\W\d_]\.){2,}|[^\W_]+(?:['-][^\W_]+)*|\S")
_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Mt Gen Sen Rep Gov Rev Jr Sr Inc Corp Co Ltd No vs Fig"
SENTENCE_END = re.compile(
    r"(?:[!?]+|\.(?<!\b[A-Za-z]\.)"
    + "".join(rf"(?<!\b{word}\.)" for word in _ABBREVIATIONS.split())
    + r")[\"'”’)\]]*(?=\s+[\"'“‘(\[]*[A-Z0-9_])"
)

DETERMINERS = frozenset(
    "a an the this these those my your his her its our their some any no each every another".split()
)
BEFORE_VERBS = frozenset(
    "i you he she it we they who to not please can could may might must shall should will would "
    "do does did don't doesn't didn't won't can't has have had".split()
)
BE = frozenset("am is are was were be been being very too so more most quite".split())
PREPOSITIONS = frozenset("of in on at by for with from into about over under between through without".split())
FUNCTION_WORDS = frozenset(
    "and or but nor if as than that which whom whose what when where why how while because me him us them "
    "there here all both such up out off onto upon".split()
).union(DETERMINERS, BEFORE_VERBS, BE, PREPOSITIONS)
OBJECT_OPENERS = DETERMINERS | {"it", "me", "him", "us", "them"}
OPENING_MARKS = frozenset('.!?:"“#*-')

_NOUN_FIRST = (Pos.NOUN, Pos.ADJECTIVE, Pos.VERB, Pos.ADVERB)
_VERB_FIRST = (Pos.VERB, Pos.ADVERB, Pos.ADJECTIVE, Pos.NOUN)
_ADJECTIVE_FIRST = (Pos.ADJECTIVE, Pos.VERB, Pos.ADVERB, Pos.NOUN)


def fold(text: str) -> str:
    # İ is the one letter whose lower case is longer, and Σ the one whose lower case depends on its place.
    return text.replace("İ", "I").replace("Σ", "σ").replace("’", "'").lower()


def tokenize(text: str) -> list[Token]:
    matches = list(TOKEN.finditer(fold(text)))
    tokens: list[Token] = []
    for match, following in zip(matches, [*(match[0] for match in matches[1:]), ""], strict=False):
        written = text[match.start() : match.end()]
        lemma, pos = _analyse(written, match[0], tokens[-1] if tokens else None, following)
        tokens.append(Token(written, match.start(), match.end(), match[0], lemma, pos))
    return tokens


def _analyse(written: str, key: str, previous: Token | None, following: str) -> tuple[str, Pos]:
    if closed := closed_class(key):
        return key, closed
    lemmas = forms.lemmas(key)
    opens = previous is None or previous.key in OPENING_MARKS
    if written[0].isupper() and not (opens and lemmas):
        return key, Pos.NAME
    for pos in likely(previous, following):
        if pos in lemmas:
            return lemmas[pos], pos
    return key, guess(key)


def closed_class(key: str) -> Pos | None:
    """The part of speech of a mark, a number or a function word."""
    if not key[0].isalnum():
        return Pos.PUNCTUATION
    if key[0].isdigit():
        return Pos.NUMBER
    return Pos.FUNCTION if key in FUNCTION_WORDS else None


def guess(key: str) -> Pos:
    """The part of speech of a word that is not in the dictionary."""
    return Pos.ADVERB if key.endswith("ly") else Pos.NOUN


def likely(previous: Token | None, following: str) -> tuple[Pos, ...]:
    """Parts of speech, likeliest first, for a word between these two."""
    before = previous.key if previous else ""
    if before in BEFORE_VERBS:
        return _VERB_FIRST
    if before in BE:
        return _ADJECTIVE_FIRST
    modified = before in DETERMINERS or (previous is not None and previous.pos is Pos.ADJECTIVE)
    if not modified and following in OBJECT_OPENERS:
        return _VERB_FIRST
    if modified or before in PREPOSITIONS:
        modifies = following not in FUNCTION_WORDS and Pos.NOUN in forms.lemmas(following)
        return (Pos.ADJECTIVE, *_NOUN_FIRST) if modifies else _NOUN_FIRST
    return _VERB_FIRST if previous and previous.pos in (Pos.NAME, Pos.ADVERB) else _NOUN_FIRST
