"""What must agree with an English word that is put into a text: its capitals, and a or an before it."""

import re

from wordfit.languages.base import Edit
from wordfit.languages.en.tokens import SENTENCE_END

_LOOK_BACK = 60
_OPENERS = "\"'“‘([*_"
_ARTICLE = re.compile(rf"(?<![\w'’/.-])(an?(?:\(n\))?|a/an)\s+[{re.escape(_OPENERS)}]*\Z", re.IGNORECASE)
_VOWEL_SOUND = re.compile(
    r"h(?:our|onest|ono|eir)|8|1[18](?!\d)|x-|(?!e[uw]|onc?e\b|ouija|uk[ru]|uni(?![mn]|d[e])|unanim|ubi|u[rst][aeiou]"
    r"|uvu)[aeiouéè]",
    re.IGNORECASE,
)
_SPELT_OUT = re.compile(r"[A-Z]{1,3}\b|[B-DF-HJ-NP-TV-Z]{4,}\b")


def article_for(word: str) -> str:
    if _SPELT_OUT.match(word):
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(word) else "a"


def opens_sentence(before: str) -> bool:
    """Whether a word that follows `before` is the first of its sentence."""
    head = before.rstrip(_OPENERS + " \t")
    if not any(char.isalnum() for char in head) or re.search(r"\n\s*\n\Z", head):
        return True
    return any(end.end() == len(head) for end in SENTENCE_END.finditer(head + " A"))


def fill(text: str, start: int, end: int, word: str) -> tuple[Edit, ...]:
    before, old = text[max(0, start - _LOOK_BACK) : start], text[start:end]
    is_gap = not any(char.isalnum() for char in old)
    edits = []
    article = _ARTICLE.search(before)
    # A capital A inside a sentence is a label, as in "vitamin A".
    if article and (article[1] != "A" or old[:1].isupper() or opens_sentence(before[: article.start()])):
        fitted = _in_case_of(article[1], article_for(word))
        if fitted.lower() != article[1].lower():
            at = start - len(before)
            edits.append(Edit(at + article.start(1), at + article.end(1), fitted))
    if not is_gap:
        word = _in_case_of(old, word)
    elif opens_sentence(before):
        word = _in_case_of("Aa", word)
    return (*edits, Edit(start, end, word))


def _in_case_of(model: str, word: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def follows_article(text: str, start: int) -> bool:
    return bool(_ARTICLE.search(text[max(0, start - _LOOK_BACK) : start]))
