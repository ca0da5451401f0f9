"""Builds and imports at scale, on made-up text with the words of a real index.

python benchmarks/index_scale.py make    DATA INDEX SCRATCH [--tokens 1000000000]
python benchmarks/index_scale.py build   DATA INDEX SCRATCH
python benchmarks/index_scale.py tables  DATA INDEX SCRATCH [--rows 100000000]
python benchmarks/index_scale.py import  DATA INDEX SCRATCH
python benchmarks/index_scale.py feed    DATA INDEX SCRATCH
python benchmarks/index_scale.py cluster DATA INDEX SCRATCH

`make` writes the text, in ten files. `build` indexes one of them and then all, and times `ngram` and `pmi` on
both. `tables` writes the larger index's commonest n-grams as Web 1T shards, and `import` reads those.
`feed` times the reading alone. `cluster` indexes the real corpus locally and on two Dask workers.
"""

import argparse
import hashlib
import json
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from index_data import WORDFIT, joined, measured, size_of, timed, token_stream, watch
from xopen import xopen

from wordfit import WordFit
from wordfit.corpus.columns import Ints
from wordfit.corpus.sources import find_inputs, read_lines
from wordfit.indexes import END, START, Index, index_info

FILES, BLOCKS = 10, 10
MEAN_STRETCH = 4
SHARD_ROWS = 10_000_000


def make(index: Index, options: argparse.Namespace) -> None:
    """Stretches of the real text, joined at random. Half its rarest words are new in each block, as they would be."""
    real, chance = np.concatenate(list(token_stream(index))).astype(np.int32), np.random.default_rng(0)
    words = pa.array(index.vocabulary.words(np.arange(len(index.vocabulary))))
    renewed = (np.bincount(real) == 1) & (chance.random(len(words)) < 0.5)
    size = int(options.tokens / FILES / BLOCKS * len(real) / index.tokens) + 1
    for file in range(FILES):
        with (options.scratch / f"text-{file}.txt").open("wb") as stream:
            for block in range(BLOCKS):
                endings = np.where(renewed, f"{file}x{block} ", " ")
                endings[0] = "\n"
                lengths = chance.geometric(1 / MEAN_STRETCH, size // MEAN_STRETCH + 1)
                places = np.repeat(chance.integers(0, len(real), len(lengths)) - np.cumsum(lengths), lengths)
                numbers = real.take(places + np.arange(len(places)), mode="wrap")
                stream.write(joined(pc.binary_join_element_wise(words, pa.array(endings), "").take(numbers)))


def build(index: Index, options: argparse.Namespace) -> None:
    lang = index.language.code
    rows = [
        json.loads(line) for line in (options.data / "gaps" / f"{lang}-news.jsonl").read_bytes().splitlines()
    ]
    for name, files in (("small", "text-0.txt"), ("large", "text-*.txt")):
        shutil.rmtree(out := options.scratch / name, ignore_errors=True)
        cost = measured(
            *WORDFIT, "index", "build", options.scratch / files, "--tokenized", "--lang", lang, "--out", out
        )
        info = index_info(out)
        print(f"{info.tokens:,} tokens, {info.words:,} distinct: {cost}, {info.bytes / 1e9:.2f} GB on disk")
        for method in ("ngram", "pmi"):
            first, again = gap_speeds(out, rows, method)
            print(f"  {method}: {first:,.0f} gaps a second at first, {again:,.0f} again", flush=True)


def gap_speeds(folder: Path, rows: list[dict[str, str]], method: str) -> list[float]:
    """With the index just opened, and then with the same gaps again."""
    list(WordFit(index=folder).choose_many(rows[:1], method=method))
    fit = WordFit(index=folder)
    return [len(rows) / watch(lambda: list(fit.choose_many(rows, method=method)))[1] for _ in range(2)]


def tables(_: Index, options: argparse.Namespace) -> None:
    index = Index(options.scratch / "large")
    counts = sum(np.bincount(np.minimum(some, 999), minlength=1000) for some in _all_counts(index))
    cutoff = int(np.flatnonzero(np.cumsum(np.flip(counts))[::-1] >= options.rows)[-1])
    words = index.vocabulary.words(np.arange(1, len(index.vocabulary)))
    opening, later = pa.array([START, *words]), pa.array([END, *words])
    for size in range(1, 6):
        (folder := options.scratch / "web" / f"{size}gms").mkdir(parents=True, exist_ok=True)
        written = 0
        for numbers, counted in index.ngrams.scan([], size, cutoff):
            ngrams = pc.binary_join_element_wise(
                opening.take(numbers[:, 0]), *map(later.take, numbers.T[1:]), " "
            )
            lines = pc.binary_join_element_wise(ngrams, "\t", pa.array(counted).cast(pa.string()), "\n", "")
            with xopen(folder / f"{size}gm-{written // SHARD_ROWS:04}.gz", "ab", 6, threads=0) as stream:
                stream.write(joined(lines))
            written += len(counted)


def _all_counts(index: Index) -> Iterator[Ints]:
    return (rows.counts for size in range(1, 6) for rows in index.ngrams.scan([], size))


def import_tables(index: Index, options: argparse.Namespace) -> None:
    web, out = options.scratch / "web", options.scratch / "imported"
    shutil.rmtree(out, ignore_errors=True)
    unzipping = timed("gzip", "-dc", *web.rglob("*.gz"))
    cost = measured(*WORDFIT, "index", "import", web, "--lang", index.language.code, "--out", out)
    rows = sum(index_info(out).ngrams)
    print(
        f"{rows:,} rows, {size_of(web) / 1e9:.2f} GB gzipped: {cost}, {size_of(out) / rows:.1f} bytes a row"
    )
    print(f"gzip -dc: {unzipping:.1f} s ({cost.seconds / unzipping:.1f}x)")


def feed(_: Index, options: argparse.Namespace) -> None:
    """The one part that a cluster does not share: the command reads the input, and hands it out."""
    for name in ("text-0.txt", "web"):
        start, size = time.process_time(), 0
        for file in find_inputs([options.scratch / name]):
            for piece in read_lines(file, None):
                hashlib.sha256(piece.data)
                size += (options.scratch / "piece").write_bytes(piece.data)
        print(f"{name}: {size / 1e9:.2f} GB of lines in {time.process_time() - start:.1f} s of one core")


def cluster(index: Index, options: argparse.Namespace) -> None:
    import distributed

    lang, out = index.language.code, options.scratch / "spread"
    command = (*WORDFIT, "index", "build", options.data / "corpus" / lang, "--lang", lang, "--out", out)
    local = timed(*command, "--workers", 2)
    shutil.rmtree(out)
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as dask:
        spread = timed(*command, "--scheduler", dask.scheduler_address)
    print(f"two cores: {local:.1f} s; two Dask workers: {spread:.1f} s ({local / spread:.0%} of the speed)")


STEPS = {
    "make": make,
    "build": build,
    "tables": tables,
    "import": import_tables,
    "feed": feed,
    "cluster": cluster,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=STEPS)
    for folder in ("data", "index", "scratch"):
        parser.add_argument(folder, type=Path)
    parser.add_argument("--tokens", type=int, default=1_000_000_000)
    parser.add_argument("--rows", type=int, default=100_000_000, help="at least this many")
    options = parser.parse_args()
    options.scratch.mkdir(parents=True, exist_ok=True)
    STEPS[options.step](Index(options.index), options)


if __name__ == "__main__":
    main()
