"""Bytes to text. Line ends are kept as they are, and a byte order mark is not part of the text."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import BinaryIO, cast

from wordfit.errors import InputError

Source = str | PathLike[str]

STDIN = "-"
SAMPLE_BYTES = 1 << 20
MAX_LINE_CHARS = 4_000_000

# What Chinese, Japanese and English files are saved in. Fewer choices make short files safer to detect.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "iso2022_jp_2", "cp1252"),
)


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


@contextmanager
def open_bytes(source: Source) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`."""
    try:
        opened = io.BufferedReader(
            io.FileIO(0, closefd=False) if source == STDIN else io.FileIO(source), SAMPLE_BYTES
        )
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    with opened as stream:
        yield stream


def decode_lines(stream: BinaryIO, name: str, encoding: str | None = None) -> Iterator[str]:
    """The lines of a stream, with their ends, as they arrive."""
    # A second buffer would wait until it was full, and hold back lines that trickle down a pipe.
    buffered = (
        stream
        if isinstance(stream, io.BufferedReader)
        else io.BufferedReader(cast(io.RawIOBase, stream), SAMPLE_BYTES)
    )
    encoding = encoding_of(buffered.peek(), name, encoding)
    text = io.TextIOWrapper(buffered, encoding, newline="")
    try:
        line = text.readline(MAX_LINE_CHARS).removeprefix("\ufeff")
        while line:
            if len(line) >= MAX_LINE_CHARS - 1:
                raise InputError(f"{name} has a line of over {MAX_LINE_CHARS:,} characters; split it")
            yield line
            line = text.readline(MAX_LINE_CHARS)
    except UnicodeError:
        raise undecodable(name, encoding) from None
    finally:
        if not text.closed and text.detach() is not stream:  # The stream is the caller's to close.
            buffered.detach()


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """The lines of a text file, with their ends."""
    with open_bytes(source) as stream:
        yield from decode_lines(stream, display_name(source), encoding)
