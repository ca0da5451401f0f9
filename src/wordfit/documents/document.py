"""A document's text, and what it takes to save it again as it was found."""

import codecs
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from wordfit.errors import InputError
from wordfit.files.atomic import write_atomically
from wordfit.files.text import SAMPLE_BYTES, STDIN, Source, display_name, encoding_of, open_bytes, undecodable
from wordfit.languages import Edit, apply_edits

MAX_BYTES = 10_000_000

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")
_LINE_END = re.compile(r"\r\n?|\n")
_BOM = "\ufeff"


@dataclass(frozen=True)
class Document:
    """Offsets count the code points of `text`, which has its line ends as they came, and no byte order mark."""

    text: str = field(repr=False)
    markdown: bool = False
    name: str = "the text"
    path: Path | None = None
    encoding: str = "utf-8"
    has_bom: bool = False
    saved: bytes | None = field(default=None, repr=False)
    """The bytes that it was read from."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError("the text must be a string")
        if len(self.text) > MAX_BYTES:
            raise _too_large(self.name)

    @cached_property
    def line_starts(self) -> "array[int]":
        starts = array("q", [0])
        starts.extend(end.end() for end in _LINE_END.finditer(self.text))
        return starts

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def encoded(self, edits: Iterable[Edit] = ()) -> bytes:
        """The file's bytes after edits that do not overlap."""
        ordered = sorted(edits, key=lambda edit: edit.start)
        added = [self._encode_edit(edit) for edit in ordered]
        mark = _BOM * self.has_bom
        plain = (mark + self.text).encode(self.encoding, "replace")
        if self.saved is None or self.saved == plain or len(self.saved) != len(plain) or b"\x1b" in plain:
            return (mark + apply_edits(self.text, ordered)).encode(self.encoding)
        # Shift_JIS and Big5 have two codes for some characters. Copying the bytes keeps the writer's.
        parts, done, at = [], 0, 0
        for edit, new in zip(ordered, added, strict=True):
            kept = at + len(self.text[done : edit.start].encode(self.encoding))
            parts += [self.saved[at:kept], new]
            done, at = edit.end, kept + len(self.text[edit.start : edit.end].encode(self.encoding))
        return b"".join(parts) + self.saved[at:]

    def save(self, edits: Iterable[Edit]) -> None:
        """Put the edited text in place of the file, atomically, in its own encoding."""
        if self.path is None:
            raise InputError(f"{self.name} cannot be changed in place; give a file")
        data = self.encoded(edits)
        if data == self.saved:
            return
        with open_bytes(self.path) as stream:
            if stream.read(MAX_BYTES + 1) != self.saved:
                raise InputError(
                    f"{self.name} changed while it was being read, so it was left alone; run again"
                )
        write_atomically(self.path, data)

    def _encode_edit(self, edit: Edit) -> bytes:
        try:
            return edit.text.encode(self.encoding)
        except UnicodeError:
            raise InputError(
                f"{self.name} was left alone: {edit.text!r} (line {self.position(edit.start)[0]}) cannot be "
                f"written in {self.encoding}; save the file as UTF-8"
            ) from None


def read_document(source: Source, encoding: str | None = None, markdown: bool | None = None) -> Document:
    """A file, or standard input for `-`. Unless `markdown` says, the file's suffix does."""
    name = display_name(source)
    with open_bytes(source) as stream:
        saved = stream.read(MAX_BYTES + 1)
    if len(saved) > MAX_BYTES:
        raise _too_large(name)
    encoding = _without_mark(encoding_of(saved[:SAMPLE_BYTES], name, encoding), saved) if saved else "utf-8"
    try:
        text = saved.decode(encoding)
    except UnicodeError:
        raise undecodable(name, encoding) from None
    if "\0" in text:
        raise InputError(f"{name} is binary, not text; save it as UTF-8 text, or give --encoding")
    path = None if source == STDIN else Path(source)
    if markdown is None:
        markdown = name.lower().endswith(_MARKDOWN_SUFFIXES)
    return Document(text.removeprefix(_BOM), markdown, name, path, encoding, text.startswith(_BOM), saved)


def _without_mark(encoding: str, saved: bytes) -> str:
    """The codec that neither swallows nor adds a byte order mark, so that the file's own can be kept."""
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'be' if saved.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else 'le'}"
    return encoding.removesuffix("-sig")


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is over {MAX_BYTES // 10**6} MB; split it")
