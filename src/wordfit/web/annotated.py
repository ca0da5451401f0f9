"""The text of a LanguageTool request, tied to the UTF-16 offsets that its client counts in."""

import json
from array import array
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from wordfit.web.replies import RefusalError

_SHAPE = 'give {"text": "…"}, or {"annotation": […]} whose parts have a string as text or as markup'


class Part(NamedTuple):
    read: str
    """What is checked."""
    markup: str | None = None
    """What the client has in its place, if that is markup."""


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parts_of(data: str) -> list[Part]:
    """The parts in the JSON of the `data` field."""
    try:
        given = json.loads(data)
    except (ValueError, RecursionError):
        raise RefusalError(400, f"it is not JSON; {_SHAPE}", "data") from None
    match given:
        case {"annotation": list(annotation)} if "text" not in given:
            return list(map(_part, annotation))
        case {"text": str(text)} if "annotation" not in given:
            return [Part(text)]
    raise RefusalError(400, _SHAPE, "data")


def _part(given: Any) -> Part:
    match given:
        case {"text": str(text)} if given.get("markup") is None:
            return Part(text)
        case {"markup": str(markup)} if given.get("text") is None:
            if isinstance(read := given.get("interpretAs") or "", str):
                return Part(read, markup)
    raise RefusalError(400, _SHAPE, "data")


class Annotated:
    def __init__(self, parts: Iterable[Part]) -> None:
        texts, offset = [], 0
        # Where the client has each character of the text, or -1 for one that stands for markup.
        self._offsets = array("q")
        for read, markup in parts:
            texts.append(read)
            self._offsets.extend(_offsets(read, offset) if markup is None else [-1] * len(read))
            offset += utf16_length(read if markup is None else markup)
        self.text = "".join(texts)

    def place(self, start: int, end: int) -> tuple[int, int] | None:
        """The client's offset and length for a span of the text; None if it has markup there."""
        first, span = self._offsets[start], self.text[start:end]
        if first < 0 or list(self._offsets[start:end]) != list(_offsets(span, first)):
            return None
        return first, utf16_length(span)


def _offsets(text: str, offset: int) -> Iterator[int]:
    for char in text:
        yield offset
        offset += 1 + (char > "\uffff")
