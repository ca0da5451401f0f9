"""Bytes to text. Line ends are kept as they are, and a byte order mark is not part of the text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any, cast

from wordfit.errors import InputError, WordFitError

Source = str | PathLike[str]

STDIN = "-"
SAMPLE_BYTES = 1 << 20
MAX_LINE_CHARS = 4_000_000

# What Chinese, Japanese and English files are saved in. Fewer choices make short files safer to detect.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "iso2022_jp_2", "cp1252"),
)
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh[1-9]|\xfd7zXZ|\x28\xb5\x2f\xfd")


def display_name(source: Source) -> str:
    return "standard input" if source == STDIN else str(source)


def encoding_of(sample: bytes, name: str, given: str | None = None) -> str:
    """The codec for a file that starts with `sample`: `given` if the user named one."""
    if given is not None:
        try:
            "".encode(given)
        except LookupError:
            raise InputError(f"unknown encoding {given!r}; try utf-8, gb18030, big5 or cp932") from None
        return codecs.lookup(given).name
    if sample.isascii() and b"\0" not in sample and b"\x1b" not in sample:
        return "utf-8"  # Whatever follows is then read rightly, or is refused.
    import chardet

    found = chardet.detect(
        sample,
        max_bytes=SAMPLE_BYTES,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError(f"{name} is not text in a known encoding; save it as UTF-8 text, or give --encoding")
    return codecs.lookup(found).name


def undecodable(name: str, encoding: str) -> InputError:
    return InputError(f"{name} is not valid {encoding}; name its encoding with --encoding")


def too_long(name: str) -> InputError:
    return InputError(f"{name} has a line of over {MAX_LINE_CHARS:,} characters; split it")


def unreadable(name: str, error: Exception) -> InputError:
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    return InputError(f"cannot read {name}: {reason}")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Name the file in any failure: each library has its own errors for one that is cut short or corrupt."""
    try:
        yield
    except (WordFitError, MemoryError):
        raise
    except Exception as error:
        raise unreadable(name, error) from None


@contextmanager
def open_bytes(source: Source) -> Iterator[io.BufferedReader]:
    """A file, or standard input for `-`."""
    try:
        opened: io.BufferedReader = io.BufferedReader(
            io.FileIO(0, closefd=False) if source == STDIN else io.FileIO(source), SAMPLE_BYTES
        )
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    with opened as stream:
        yield stream


class _Borrowed(io.RawIOBase):
    """A stream that is someone else's to close."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._stream.readinto(buffer)
        return size


def buffered(stream: Any) -> io.BufferedReader:
    """A reader whose `peek` waits for a whole sample. Closing it leaves `stream` open."""
    return io.BufferedReader(cast(io.RawIOBase, _Borrowed(stream)), SAMPLE_BYTES)


@contextmanager
def decompressed(stream: io.BufferedReader) -> Iterator[io.BufferedReader]:
    """What a gzip, bzip2, xz or Zstandard stream holds; any other stream as it is."""
    if not _COMPRESSED.match(stream.peek()):
        yield stream
        return
    from xopen import xopen

    with xopen(buffered(stream), "rb", threads=0) as unpacked:
        yield buffered(unpacked)


def decode_lines(stream: Any, name: str, encoding: str | None = None) -> Iterator[str]:
    """The lines of a binary stream, with their ends, as they arrive."""
    # A second buffer would wait until it was full, and hold back lines that trickle down a pipe.
    reader = stream if isinstance(stream, io.BufferedReader) else buffered(stream)
    encoding = encoding_of(reader.peek(), name, encoding)
    text = io.TextIOWrapper(reader, encoding, newline="")
    try:
        line = text.readline(MAX_LINE_CHARS).removeprefix("\ufeff")
        while line:
            if len(line) >= MAX_LINE_CHARS - 1:
                raise too_long(name)
            yield line
            line = text.readline(MAX_LINE_CHARS)
    except UnicodeError:
        raise undecodable(name, encoding) from None
    finally:
        if not text.closed:
            text.detach()  # The stream is the caller's to close.


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """The lines of a text file, which may be compressed, with their ends."""
    name = display_name(source)
    with reading(name), open_bytes(source) as raw, decompressed(raw) as stream:
        yield from decode_lines(stream, name, encoding)
