"""Inputs of any kind, as a stream of UTF-8 lines cut into chunks for the workers."""

import codecs
import glob
import io
import json
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from wordfit.corpus.manifest import LOCK
from wordfit.errors import InputError
from wordfit.files.text import (
    MAX_LINE_CHARS,
    SAMPLE_BYTES,
    STDIN,
    Source,
    buffered,
    decompressed,
    display_name,
    encoding_of,
    open_bytes,
    reading,
    too_long,
    undecodable,
)

_BLOCK = 1 << 18
_LAST_CHUNKS = 4
_COMPRESSED = re.compile(r"\.(gz|bz2|xz|zst)$")
_ADDRESS = re.compile(r"[a-z][a-z0-9+]+(://|::)")


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    filesystem: Any = None
    """An fsspec file system, for an address."""
    path: str = ""

    @property
    def suffix(self) -> str:
        return Path(_COMPRESSED.sub("", self.name.lower())).suffix


class Piece(NamedTuple):
    """Whole lines from one input."""

    name: str
    data: bytes


def find_inputs(sources: Sequence[Source], skip: Callable[[str], object] = lambda _: False) -> list[Input]:
    """The files that paths, folders, globs and addresses stand for. `skip` sifts those that were not named."""
    found: dict[object, Input] = {}
    for source in map(str, sources):
        if _ADDRESS.match(source):
            from wordfit.corpus.remote import find_remote

            matched = find_remote(source)
        elif source == STDIN or (Path(source).exists() and not Path(source).is_dir()):
            matched = [Input(source)]
        else:
            paths = [source] if Path(source).is_dir() else sorted(glob.glob(source, recursive=True))  # noqa: PTH207
            matched = [Input(str(file)) for path in paths for file in _walk(Path(path))]
        if [item.name for item in matched] != [source]:
            matched = [item for item in matched if not skip(item.name.replace("\\", "/").rpartition("/")[2])]
        if not matched:
            raise InputError(f"there is no file to read at {source}")
        for item in matched:  # A file that is named twice is still counted once.
            found.setdefault(item.name if item.filesystem else Path(item.name).resolve(), item)
    if not found:
        raise InputError("name the files to read, or - for standard input")
    return list(found.values())


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif not (path / LOCK).exists():
        try:
            children = sorted(path.iterdir())
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        for child in children:
            loops = child.is_symlink() and path.resolve().is_relative_to(child.resolve())
            if not child.name.startswith(".") and not loops:
                yield from _walk(child)


@contextmanager
def _raw(item: Input) -> Iterator[BinaryIO]:
    with (
        reading(display_name(item.name)),
        item.filesystem.open(item.path, "rb") if item.filesystem else open_bytes(item.name) as stream,
    ):
        yield stream


@contextmanager
def open_input(item: Input) -> Iterator[io.BufferedReader]:
    """An input's bytes, decompressed."""
    with _raw(item) as raw, decompressed(buffered(raw)) as stream:
        yield stream


def text_blocks(stream: io.BufferedReader, name: str, encoding: str | None) -> Iterator[str]:
    """Whole lines, many at a time, each ended by a line feed."""
    encoding = encoding_of(stream.peek(), name, encoding)
    text = io.TextIOWrapper(stream, encoding)
    try:
        while block := text.read(_BLOCK):
            rest = text.readline(MAX_LINE_CHARS)
            if len(rest) == MAX_LINE_CHARS:
                raise too_long(name)
            block = (block + rest).replace("\ufeff", "")  # Files that were joined have several.
            yield block if block.endswith("\n") else block + "\n"
    except UnicodeError:
        raise undecodable(name, encoding) from None


def _utf8_blocks(stream: io.BufferedReader, name: str, encoding: str | None) -> Iterator[Piece]:
    """The same in UTF-8. Text that is so already is only checked, since one reader feeds all the workers."""
    import pyarrow as pa

    encoding = encoding_of(stream.peek(), name, encoding)
    if encoding != "utf-8" or b"\r" in stream.peek():
        yield from (Piece(name, block.encode()) for block in text_blocks(stream, name, encoding))
        return
    while block := stream.read(SAMPLE_BYTES):
        rest = stream.readline(4 * MAX_LINE_CHARS)
        if len(rest) >= MAX_LINE_CHARS and len(rest.decode(errors="replace")) >= MAX_LINE_CHARS:
            raise too_long(name)
        block = (block + rest).replace(b"\r", b"\n").replace(codecs.BOM_UTF8, b"")
        try:
            pa.array([block], pa.large_binary()).cast(pa.large_string())
        except pa.ArrowInvalid:
            raise undecodable(name, encoding) from None
        yield Piece(name, block if block.endswith(b"\n") else block + b"\n")


def read_lines(item: Input, encoding: str | None) -> Iterator[Piece]:
    with open_input(item) as stream:
        yield from _utf8_blocks(stream, display_name(item.name), encoding)


def read_text(item: Input, field: str | None, encoding: str | None) -> Iterator[Piece]:
    """The prose in a text, JSON Lines or Parquet file."""
    name = display_name(item.name)
    if item.suffix == ".parquet" and not _COMPRESSED.search(item.name.lower()):
        with _raw(item) as raw:
            yield from _pieces(name, _parquet_texts(raw, name, field or "text"))
        return
    with open_input(item) as stream:
        if stream.peek().startswith(b"PAR1\x15"):  # Its layout is at its end, which a stream cannot reach.
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(stream, copy)
                yield from _pieces(name, _parquet_texts(copy, name, field or "text"))
        elif item.suffix in (".jsonl", ".ndjson", ".json") or _holds_json(stream.peek(), item, field):
            yield from _pieces(name, _json_texts(text_blocks(stream, name, encoding), name, field or "text"))
        else:
            yield from _utf8_blocks(stream, name, encoding)


def _holds_json(sample: bytes, item: Input, field: str | None) -> bool:
    opens = re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"[^"\n]*"\s*:', sample)
    return bool(opens) and (field is not None or item.suffix != ".txt")


def _pieces(name: str, batches: Iterable[list[str]]) -> Iterator[Piece]:
    for texts in batches:
        data = "\n".join([*texts, ""]).replace("\r", "\n").replace("\ufeff", "").encode(errors="replace")
        yield Piece(name, data)


def _json_texts(blocks: Iterable[str], name: str, field: str) -> Iterator[list[str]]:
    number = 0
    for block in blocks:
        texts = []
        for line in block.split("\n")[:-1]:
            number += 1
            if not line.strip():
                continue
            try:
                row = json.loads(line)
            except ValueError:
                raise InputError(f"{name}, line {number}, is not JSON; put one object on each line") from None
            if not isinstance(row, dict):
                raise InputError(f"{name}, line {number}, is not a JSON object; put one on each line")
            text = row[_field_among(list(row), field, f"{name}, line {number},")]
            if not isinstance(text, str | None):
                raise InputError(f"{name}, line {number}: {field!r} is not text; name another with --field")
            texts.append(text or "")
        yield texts


def _field_among(fields: list[str], field: str, where: str) -> str:
    if field in fields:
        return field
    for other in fields:
        if other.strip().lower() == field.lower():
            return other
    raise InputError(f"{where} has no field {field!r}; give --field one of: {', '.join(fields[:20])}")


def _parquet_texts(stream: Any, name: str, field: str) -> Iterator[list[str]]:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(stream, buffer_size=SAMPLE_BYTES, pre_buffer=False)
    field = _field_among(file.schema_arrow.names, field, name)
    if "string" not in str(file.schema_arrow.field(field).type).partition("list")[0]:
        raise InputError(f"{name}: {field!r} is not text; name another field with --field")
    for batch in file.iter_batches(256, columns=[field], use_threads=False):
        yield [text or "" for text in batch.column(0).to_pylist()]


def _split(piece: Piece, size: int) -> tuple[Piece, Piece]:
    """Cut at the end of the line that reaches `size` bytes."""
    cut = piece.data.find(b"\n", max(size - 1, 0)) + 1 or len(piece.data)
    return Piece(piece.name, piece.data[:cut]), Piece(piece.name, piece.data[cut:])


def limited(pieces: Iterable[Piece], limit: int | None) -> Iterator[Piece]:
    """The lines that start within the first `limit` bytes."""
    for piece in pieces:
        if limit is not None and (limit := limit - len(piece.data)) <= 0:
            yield _split(piece, limit + len(piece.data))[0]
            return
        yield piece


def chunks(pieces: Iterable[Piece], size: int) -> Iterator[list[Piece]]:
    """Groups of about `size` bytes. The last few are smaller, so that the workers finish together."""
    waiting: deque[Piece] = deque()
    held = 0

    def take(wanted: int) -> list[Piece]:
        nonlocal held
        taken = []
        while waiting and wanted > 0:
            head, rest = _split(waiting.popleft(), wanted)
            if rest.data:
                waiting.appendleft(rest)
            taken.append(head)
            held, wanted = held - len(head.data), wanted - len(head.data)
        return taken

    for piece in pieces:
        waiting.append(piece)
        held += len(piece.data)
        while held >= 2 * size:
            yield take(size)
    last = max(-(-held // _LAST_CHUNKS), size // 16, 1)
    while held:
        yield take(last)
