"""Chinese, Japanese and English behind one protocol, and the choice among them."""

import re

from wordfit.errors import InputError
from wordfit.languages.base import Language
from wordfit.languages.cjk import HAN, KANA
from wordfit.languages.en import English
from wordfit.languages.ja import Japanese
from wordfit.languages.place import Place
from wordfit.languages.tokens import Edit, Pos, Token, apply_edits
from wordfit.languages.zh import Chinese

__all__ = [
    "LANGUAGES",
    "Edit",
    "Language",
    "Place",
    "Pos",
    "Token",
    "apply_edits",
    "detect_language",
    "get_language",
]

LANGUAGES: dict[str, Language] = {language.code: language for language in (Chinese(), Japanese(), English())}

_HAN, _KANA = re.compile(f"[{HAN}]"), re.compile(f"[{KANA}]")
_LATIN_WORD = re.compile("[A-Za-z\u00c0-\u024f]+")
_OTHER_WORD = re.compile(f"[^\\W\\d_A-Za-z\u00c0-\u024f\uff21-\uff5a\u30fc{HAN}{KANA}]+")
# Chinese text may quote a Japanese name, but Japanese prose is seldom under a tenth kana.
_KANA_SHARE = 0.1


def get_language(code: str) -> Language:
    """The language with this code. A region or script, as in zh-TW, is ignored."""
    language = LANGUAGES.get(re.split("[-_]", code.strip().lower())[0])
    if language is None:
        raise InputError(f"unknown language {code!r}; use {', '.join(LANGUAGES)}")
    return language


def detect_language(text: str) -> Language:
    """The language of a text, by its script."""
    han, kana, latin, other = (
        len(script.findall(text)) for script in (_HAN, _KANA, _LATIN_WORD, _OTHER_WORD)
    )
    if max(han + kana, latin) <= other:
        raise InputError("the text is not in Chinese, Japanese or English; if it is, give --lang")
    if han + kana < latin:
        return LANGUAGES["en"]
    japanese = kana > _KANA_SHARE * (han + kana) or (not kana and _has_japanese_forms(text))
    return LANGUAGES["ja" if japanese else "zh"]


def _has_japanese_forms(text: str) -> bool:
    """Whether the Han characters fit Japan's character set and neither Chinese one, as 価格 does."""
    han = "".join(_HAN.findall(text))
    lost = {codec: han.encode(codec, "replace").count(b"?") for codec in ("shift_jis", "gb2312", "big5")}
    return not lost["shift_jis"] and lost["gb2312"] > 0 and lost["big5"] > 0
