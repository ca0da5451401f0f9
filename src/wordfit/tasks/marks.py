"""Where in a text the question is: a gap, a bracketed target, or given offsets."""

import re

from wordfit.errors import InputError

MAX_TEXT_CHARS = 100_000

_GAP = re.compile("[_＿]{2,}")
_TARGET = re.compile(r"\[[^\[\]]*\]|［[^［］]*］|【[^【】]*】")
_SURROGATE = re.compile("[\ud800-\udfff]")


def checked_text(text: object, limit: int = MAX_TEXT_CHARS) -> str:
    if text is not None and not isinstance(text, str):
        raise InputError("the text must be a string")
    if text is None or not text.strip():
        raise InputError("the text is empty; give a sentence")
    if len(text) > limit:
        raise InputError(f"the text has over {limit:,} characters; give a shorter passage")
    return whole_characters(text)


def whole_characters(text: str) -> str:
    if _SURROGATE.search(text):
        raise InputError("the input has a broken character; give it as valid UTF-8")
    return text


def find_gap(text: str, start: int | None, end: int | None) -> tuple[int, int]:
    if start is not None or end is not None:
        return _checked_span(text, start, end)
    gaps = [match.span() for match in _GAP.finditer(text)]
    if not gaps:
        raise InputError("the text has no gap; mark one with ___")
    if len(gaps) > 1:
        raise InputError(f"the text has {len(gaps)} gaps; leave one, or give start and end")
    return gaps[0]


def find_target(text: str, start: int | None, end: int | None) -> tuple[str, int, int]:
    """The text without its marks, and the target's span in that."""
    if start is None and end is None:
        marks = [match.span() for match in _TARGET.finditer(text)]
        if not marks:
            raise InputError("the text has no target; put one word in [brackets]")
        if len(marks) > 1:
            raise InputError(f"the text has {len(marks)} targets; leave one, or give start and end")
        start, end = marks[0]
        text, end = text[:start] + text[start + 1 : end - 1] + text[end:], end - 2
    start, end = _checked_span(text, start, end)
    word = text[start:end]
    if not any(char.isalpha() for char in word):
        raise InputError(f"the target {word!r} is not a word; mark a word or a short phrase")
    return text, end - len(word.lstrip()), start + len(word.rstrip())


def _checked_span(text: str, start: int | None, end: int | None) -> tuple[int, int]:
    if start is None or end is None:
        raise InputError("give both start and end, or neither")
    if not 0 <= start <= end <= len(text):
        raise InputError(f"the span {start}:{end} is out of range for a text of {len(text)} characters")
    return start, end
