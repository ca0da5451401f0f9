"""Inputs for the index benchmarks, and a timer for commands."""

import subprocess
import sys
import time
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc

from wordfit.corpus.columns import Columns, Ints
from wordfit.corpus.manifest import DATA
from wordfit.indexes import Index

WORDFIT = (sys.executable, "-m", "wordfit")

T = TypeVar("T")


class Cost(NamedTuple):
    seconds: float
    memory: int
    """The peak, in bytes, of the resident memory of a command and its workers together."""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.memory / 1e9:.2f} GB of memory"


def watch(work: Callable[[], T]) -> tuple[T, float]:
    """What a function returns, and the seconds that it takes."""
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def measured(*command: object, statuses: Container[int] = (0,)) -> Cost:
    start, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(
                    min(0.05 + (time.perf_counter() - start) / 100, 0.5)
                )  # Looking takes a core's time too.
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, str(command))
    return Cost(time.perf_counter() - start, peak)


def timed(*command: object) -> float:
    """The seconds that a command takes."""
    return watch(lambda: subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL))[1]


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def token_stream(index: Index) -> Iterator[Ints]:
    """Each shard's word numbers, with a 0 after each sentence."""
    for number, shard in enumerate(index.manifest.shards):
        tokens = Columns(index.path / DATA / shard.file).read("tokens", 1)
        yield index.vocabulary.file.read(f"map.{number}")[tokens + 1] - 1


def joined(strings: Any) -> bytes:
    whole = pa.LargeListArray.from_arrays([0, len(strings)], strings.cast(pa.large_binary()))
    found: bytes = pc.binary_join(whole, pa.scalar(b"", pa.large_binary()))[0].as_py()
    return found


def write_tokens(index: Index, path: Path) -> None:
    """The index's text, a sentence a line, with spaces between its keys."""
    words = index.vocabulary.words(np.arange(1, len(index.vocabulary)))
    spaced = pa.array(["\n", *(f"{word} " for word in words)])
    with path.open("wb") as stream:
        stream.writelines(joined(spaced.take(some)).replace(b" \n", b"\n") for some in token_stream(index))
