"""Inputs for the index benchmarks, and a timer for commands."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordfit.corpus.columns import Columns, Ints
from wordfit.corpus.manifest import DATA
from wordfit.indexes import Index

WORDFIT = (sys.executable, "-m", "wordfit")


def timed(*command: object) -> float:
    """The seconds that a command takes."""
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def token_stream(index: Index) -> Iterator[Ints]:
    """Each shard's word numbers, with a 0 after each sentence."""
    for number, shard in enumerate(index.manifest.shards):
        tokens = Columns(index.path / DATA / shard.file).read("tokens", 1)
        yield index.vocabulary.file.read(f"map.{number}")[tokens + 1] - 1


class Speller:
    """Word numbers as text."""

    def __init__(self, index: Index) -> None:
        self.words = index.vocabulary.words(np.arange(len(index.vocabulary)))
        self._spaced = pa.array(["\n", *(f"{word} " for word in self.words[1:])], pa.large_string())

    def lines(self, numbers: Ints) -> bytes:
        return joined(self._spaced.take(numbers)).replace(b" \n", b"\n")


def joined(strings: Any) -> bytes:
    whole = pa.LargeListArray.from_arrays([0, len(strings)], strings.cast(pa.large_binary()))
    found: bytes = pc.binary_join(whole, pa.scalar(b"", pa.large_binary()))[0].as_py()
    return found


def write_tokens(index: Index, path: Path) -> Path:
    """The index's text, a sentence a line, with spaces between its keys."""
    speller = Speller(index)
    with path.open("wb") as stream:
        stream.writelines(map(speller.lines, token_stream(index)))
    return path
