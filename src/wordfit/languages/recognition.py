"""Telling English prose from the other languages that share its alphabet."""

import re

from wordfit.errors import InputError
from wordfit.languages import LANGUAGES, Language, detect_language
from wordfit.languages.en import forms, tokens

# Capitalised words are left out, because they may be names; single letters, because every language has them.
_LOWER_WORD = re.compile(r"(?<![\w'’])[a-z\u00df-\u024f][a-z\u00df-\u024f\u1e00-\u1eff]+\b")
_FEWEST_WORDS = 4
_KNOWN_SHARE = 0.5


def language_of_prose(text: str) -> Language | None:
    """The language of a text of whole sentences, if it is one of ours."""
    try:
        language = detect_language(text)
    except InputError:
        return None
    words = _LOWER_WORD.findall(text) if language is LANGUAGES["en"] else []
    known = sum(word in tokens.FUNCTION_WORDS or bool(forms.lemmas(word)) for word in words)
    return None if len(words) >= _FEWEST_WORDS and known < _KNOWN_SHARE * len(words) else language
