"""The one kind of file in an index: named columns of bit-packed integers, and named runs of bytes.

Compiled code knows a column by the address of its header in the mapped file, so one array of addresses can
reach into any number of files. `docs/index-format.md` gives the layout.
"""

import hashlib
import json
import mmap
import struct
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from wordfit.compiled import kernel, prefetch_address, step
from wordfit.corpus.manifest import damaged
from wordfit.errors import InputError

Ints = NDArray[np.int64]
Buffer = bytes | memoryview

SUFFIX = ".cols"
MAX_VALUE = (1 << 56) - 1
_MAGIC = b"wordfit\x01"
_BLOCK_SHIFT, _ONE_BLOCK = 6, 62
_HEADER = 24
_SPOOL_BYTES = 8 << 20


def _load_word(_: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(arguments[0], context.get_value_type(types.int64).as_pointer())
        return builder.load(pointer, align=1)

    return types.int64(types.int64), emit


load_word = intrinsic(_load_word)


@kernel
def length(column: int) -> int:
    size: int = load_word(column)
    return size


@kernel
def header(column: int) -> tuple[int, int, int]:
    """A loop that stores values reads this once for `get_by`, since the compiler cannot know that it stays."""
    return load_word(column), load_word(column + 8), load_word(column + 16)


@kernel
def get_by(column: int, known: tuple[int, int, int], at: int) -> int:
    """One value. Places are clamped, so that a damaged file cannot send a read outside its column."""
    count, shift, size = known
    at = max(min(at, count - 1), 0)
    block = at >> shift
    layout = load_word(column + _HEADER + 16 * block + 8)
    width = layout & 63
    bit = (layout >> 8) + (at - (block << shift)) * width
    bits = load_word(column - size + max(min(bit >> 3, size), 0)) >> (bit & 7)
    value: int = load_word(column + _HEADER + 16 * block) + (bits & ((1 << width) - 1))
    return value


@kernel
def get(column: int, at: int) -> int:
    return get_by(column, header(column), at)


@step
def read_into(column: int, start: int, out: Ints) -> None:
    """Consecutive values of a column that is not flat, a block at a time."""
    (count, _, size), done = header(column), 0
    while done < len(out):
        entry = column + _HEADER + 16 * (max(min(start + done, count - 1), 0) >> _BLOCK_SHIFT)
        base, layout, at = load_word(entry), load_word(entry + 8), (start + done) & 63
        width, some = layout & 63, min(64 - at, len(out) - done)
        bit, mask = (layout >> 8) + at * width, (1 << width) - 1
        for place in range(done, done + some):
            out[np.uint64(place)] = base + (
                load_word(column - size + min(bit >> 3, size)) >> (bit & 7) & mask
            )
            bit += width
        done += some


@kernel
def expect(column: int, at: int) -> None:
    """Start to bring a value of a flat column into the cache."""
    width = load_word(column + _HEADER + 8) & 63
    prefetch_address(column - load_word(column + 16) + (at * width >> 3))


@kernel
def lower_bound(column: int, low: int, high: int, value: int) -> int:
    """The first place in a sorted stretch that holds `value` or more."""
    while low < high:
        middle = (low + high) >> 1
        less = get(column, middle) < value
        low, high = (middle + 1 if less else low), (high if less else middle)
    return low


@kernel
def _read(column: int, places: Ints) -> None:
    for at in range(len(places)):
        places[at] = get(column, places[at])


@kernel
def _pack(values: NDArray[Any], shift: int, offset: int, directory: Ints, words: Ints) -> int:
    used = 0
    for block in range(len(directory)):
        some = values[block << shift : min((block + 1) << shift, len(values))]
        low = high = some[0]
        for at in range(len(some)):
            low, high = min(low, some[at]), max(high, some[at])
        if low < 0 or high > MAX_VALUE:
            return -1
        width = 0
        while (high - low) >> width:
            width += 1
        directory[block, 0], directory[block, 1] = low, (offset + used) * 64 << 8 | width
        held = filled = 0
        for at in range(len(some) if width else 0):
            value = some[at] - low
            held |= value << filled
            words[np.uint64(used)] = held
            filled += width
            whole = filled >> 6  # No branch: it would be mispredicted whenever the width changes.
            used, filled = used + whole, filled & 63
            held = value >> (width - filled) if whole else held
        if filled:
            words[used] = held
            used += 1
    return used


def _packed(values: NDArray[Any], shift: int, offset: int) -> tuple[Buffer, Buffer]:
    """The data and the directory of blocks that go `offset` bytes into a column."""
    values = np.ascontiguousarray(values, np.int32 if values.dtype == np.int32 else np.int64)
    directory = np.empty((-(-len(values) >> shift), 2), np.int64)
    words = np.empty(len(values), np.int64)
    used = _pack(values, shift, offset // 8, directory, words)
    if used < 0:
        raise InputError(f"a count adds up to more than {MAX_VALUE:.0e}; check the input's counts")
    return words[:used].view(np.uint8).data, directory.ravel().view(np.uint8).data


def _header(length: int, shift: int, size: int) -> bytes:
    """An empty column gets one empty block, so that reading it is safe."""
    return np.array([length, shift, size], np.int64).tobytes() + bytes(0 if length else 16)


class Packer:
    """A column that is given in pieces."""

    def __init__(self, scratch: Path) -> None:
        self._data, self._directory = _spool(scratch), _spool(scratch)
        self._waiting = np.zeros(0, np.int64)
        self._length = 0

    def add(self, values: NDArray[Any]) -> None:
        values = np.concatenate([self._waiting, values], dtype=np.int64)
        whole = len(values) >> _BLOCK_SHIFT << _BLOCK_SHIFT
        self._flush(values[:whole])
        self._waiting = values[whole:]

    def _flush(self, values: Ints) -> None:
        data, directory = _packed(values, _BLOCK_SHIFT, self._data.tell())
        self._data.write(data)
        self._directory.write(directory)
        self._length += len(values)

    def finish(self) -> tuple[int, Iterator[bytes]]:
        """The size of the data, and the bytes of the data, the header and the directory."""
        self._flush(self._waiting)
        size = self._data.tell()
        return size, chain(
            _drain(self._data), [_header(self._length, _BLOCK_SHIFT, size)], _drain(self._directory)
        )


def _spool(scratch: Path) -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(_SPOOL_BYTES, dir=str(scratch))


def _drain(spool: IO[bytes]) -> Iterator[bytes]:
    with spool:
        spool.seek(0)
        while piece := spool.read(_SPOOL_BYTES):
            yield piece


class Writer:
    def __init__(self, stream: IO[bytes], scratch: Path) -> None:
        self._stream, self._scratch = stream, scratch
        self._places: dict[str, tuple[int, int]] = {}
        self.digest = hashlib.sha256()

    def packer(self) -> Packer:
        return Packer(self._scratch)

    def column(self, name: str, values: NDArray[Any] | Packer, *, flat: bool = False) -> None:
        """`flat` is for values with no order, which gain nothing from being packed in blocks."""
        if isinstance(values, Packer):
            size, pieces = values.finish()
            self._put(name, pieces, size)
        else:
            shift = _ONE_BLOCK if flat else _BLOCK_SHIFT
            data, directory = _packed(values, shift, 0)
            self._put(name, [data, _header(len(values), shift, len(data)), directory], len(data))

    def blob(self, name: str, data: bytes) -> None:
        self._put(name, [data], 0)

    def _put(self, name: str, pieces: Iterable[Buffer], lead: int) -> None:
        start = self._stream.tell() + lead
        for piece in pieces:
            self._write(piece)
        self._places[name] = (start, self._stream.tell() - start)
        self._write(bytes(-self._stream.tell() % 8))

    def _write(self, data: Buffer) -> None:
        self._stream.write(data)
        self.digest.update(data)

    def close(self) -> None:
        footer = json.dumps(self._places).encode()
        self._write(footer + len(footer).to_bytes(8, "little") + _MAGIC)


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """Write a file that appears under its name only once it is whole."""
    draft = path.with_name(f"{uuid.uuid4().hex}.draft{SUFFIX}")
    try:
        with draft.open("xb") as stream:
            writer = Writer(stream, path.parent)
            yield writer
            writer.close()
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Columns:
    """A mapped file. Its addresses are good for as long as this object lives."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as stream:
            self._map = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        if self._map[-8:] != _MAGIC:
            raise ValueError("its end is missing")
        footer = int.from_bytes(self._map[-16:-8], "little")
        self._places: dict[str, list[int]] = json.loads(self._map[-16 - footer : -16])
        self._bytes = np.frombuffer(self._map, np.uint8)
        self._base: int = self._bytes.ctypes.data
        self._lengths: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def address(self, name: str) -> int:
        self.length(name)
        return self._base + self._places[name][0]

    def length(self, name: str) -> int:
        """The first call checks the column's header, which compiled code trusts."""
        if name not in self._lengths:
            start, size = self._places.get(name, (0, 0))
            count, shift, data = struct.unpack("<3Q", self._map[start : start + _HEADER].ljust(_HEADER))
            fits = shift in (_BLOCK_SHIFT, _ONE_BLOCK) and data <= start <= len(self._map) - size
            if not fits or size != _HEADER + 16 * max(-(-count >> shift), 1) or count > 8 * len(self._map):
                raise damaged(self._path.parents[1], f"{self._path.name} has no whole column {name}")
            self._lengths[name] = count
        return self._lengths[name]

    def read(self, name: str, start: int = 0, end: int | None = None, step: int = 1) -> Ints:
        size = self.length(name)
        values = np.arange(min(start, size), size if end is None else min(end, size), step)
        _read(self.address(name), values)
        return values

    def take(self, name: str, places: Ints) -> Ints:
        values = places.astype(np.int64)
        _read(self.address(name), values)
        return values

    def blob(self, name: str, start: int = 0, end: int | None = None) -> bytes:
        offset, size = self._places[name]
        return self._map[offset + start : offset + (size if end is None else end)]

    def view(self, name: str) -> NDArray[np.uint8]:
        """A blob, not copied."""
        offset, size = self._places[name]
        return self._bytes[offset : offset + size]

    def release(self) -> None:
        """Let the pages read so far leave this process's memory."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self._map.madvise(mmap.MADV_DONTNEED)


def allow_open_files(count: int) -> None:
    """Each mapped file holds a descriptor, and some systems start a process with room for only 256."""
    try:
        import resource
    except ImportError:
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * count + 256
    if soft != resource.RLIM_INFINITY and soft < wanted:
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
