"""Running text as a reader sees it, tied to where each character stands in the document."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from wordfit.languages import Edit

_ADDRESS = re.compile(
    # A web or mail address; then a path, or a name in code.
    r"(?<![\w.+-])(?:[a-z]{2,12}://|www\.|[\w.+-]{1,64}@(?=\w))[!-~]+"
    r"|(?<![\w./\\-])[\w./\\-]{1,200}?(?:[^\W_]_+[^\W_]|\w\.[a-z]{2,4}\b|\w[/\\][\w.-]+[/\\])[\w./\\-]*",
    re.ASCII,
)
_WIDE = "\u2e80"
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Prose:
    """A paragraph or a sentence, without markup, and with wrapped lines joined."""

    text: str
    offsets: "array[int]"
    """Where each character stands in the document."""
    locked: bytes
    """1 for each character that is context only: code, a link or an address."""

    def __getitem__(self, part: slice) -> Self:
        return type(self)(self.text[part], self.offsets[part], self.locked[part])

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """The same span in the document; None if it may not be changed, or has markup or a line end in it."""
        if start == end:
            at = self.offsets[start] if start < len(self.text) else self.offsets[-1] + 1
            return at, at
        first, last = self.offsets[start], self.offsets[end - 1] + 1
        return (first, last) if last - first == end - start and 1 not in self.locked[start:end] else None

    def placed(self, edits: Iterable[Edit]) -> tuple[Edit, ...] | None:
        """Edits to this text as edits to the document; None if one of them may not be made."""
        found = []
        for edit in edits:
            if (span := self.span(edit.start, edit.end)) is None:
                return None
            found.append(Edit(*span, edit.text))
        return tuple(found)


def join_lines(text: str, lines: Iterable[tuple[int, int]]) -> Prose:
    """These spans of `text` as one paragraph. Wrapping stands for a space, but not between wide characters."""
    parts: list[str] = []
    offsets, locked = array("q"), bytearray()
    for start, end in lines:
        if parts and min(parts[-1][-1], text[start]) < _WIDE:
            parts.append(" ")
            offsets.append(offsets[-1] + 1)
            locked.append(1)
        parts.append(text[start:end])
        offsets.extend(range(start, end))
        locked += bytes(end - start)
    # Half a character, as JSON can carry, would stop the tokenisers.
    joined = _SURROGATE.sub("\ufffd", "".join(parts))
    for address in _ADDRESS.finditer(joined):
        locked[address.start() : address.end()] = b"\1" * len(address[0])
    return Prose(joined, offsets, bytes(locked))
