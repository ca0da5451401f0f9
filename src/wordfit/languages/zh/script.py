"""Simplified and Traditional characters. Conversion is lossy, so it is never applied to the user's text."""

import re
from typing import Any

from wordfit.languages.cjk import fold_latin
from wordfit.lazy import Loaded


def _converter(config: str) -> Any:
    import opencc

    return opencc.OpenCC(config, include_tofu_risk_dictionaries=False)


_CONVERTERS = Loaded(_converter)
# Taiwan writes 著 for the particle 着 too. OpenCC's Taiwan table knows the words that keep 著, but it also
# rewrites Simplified text (显著, 么), so only this one character is treated, with the exceptions spelt out.
_PARTICLE_ZHE = re.compile("(?<![显名原土巨专论卓昭编译拙新遗合所])著(?![名作称述者录书有])")


def _convert(config: str, text: str) -> str:
    converted: str = _CONVERTERS[config].convert(text)
    return converted if len(converted) == len(text) else text


def simplified(text: str) -> str:
    return _PARTICLE_ZHE.sub("着", _convert("t2s", text))


def traditional(text: str) -> str:
    return _convert("s2tw", text)


def fold(text: str) -> str:
    return fold_latin(simplified(text))


def is_traditional(text: str) -> bool | None:
    """Which script most of the telling characters are in; None if it has none."""
    only_traditional, simple = _changed(text, _convert("t2s", text)), _changed(text, traditional(text))
    # Characters such as 台, 里 and 后 serve both scripts, and Big5 has them. They tell only if nothing else does.
    lean = len(only_traditional) - len(simple) + len(simple.encode("big5", "ignore")) // 2
    if lean:
        return lean > 0
    return False if simple else None


def in_script_of(word: str, text: str) -> str:
    wanted = is_traditional(text)
    if wanted is None:
        return word
    return traditional(word) if wanted else simplified(word)


def _changed(text: str, converted: str) -> str:
    return "".join(a for a, b in zip(text, converted, strict=True) if a != b)
