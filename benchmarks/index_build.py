"""Builds from raw text on every core, beside decompressing and tagging the same text on one.

python benchmarks/index_build.py DATA INDEXES

It leaves an index of each language in INDEXES, for the other benchmarks.
"""

import argparse
import lzma
import time
from collections.abc import Callable
from pathlib import Path

import rjieba
from index_data import WORDFIT, size_of, timed

from wordfit.indexes import index_info
from wordfit.languages.ja import tokens


def sudachi(line: str) -> object:
    cut = tokens.tokenizer().tokenize
    return [(m.surface(), m.part_of_speech()) for part in tokens.parts(line) for m in cut(part)]


TAGGERS: dict[str, Callable[[str], object] | None] = {"zh": rjieba.tag, "ja": sudachi, "en": None}


def tagging_time(folder: Path, tag: Callable[[str], object]) -> float:
    start = time.perf_counter()
    for file in sorted(folder.glob("*.xz")):
        with lzma.open(file, "rt", encoding="utf-8") as lines:
            for line in lines:
                tag(line)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("indexes", type=Path)
    parser.add_argument("--lang", action="append", choices=TAGGERS)
    options = parser.parse_args()
    for lang in options.lang or TAGGERS:
        corpus, out = options.data / "corpus" / lang, options.indexes / lang
        ours = timed(*WORDFIT, "index", "build", corpus, "--lang", lang, "--out", out)
        line = (
            f"{lang}: {index_info(out).tokens:,} tokens, {size_of(out) / 1e6:.0f} MB, built in {ours:.1f} s"
        )
        if tag := TAGGERS[lang]:
            theirs = tagging_time(corpus, tag)
            line += f"; tagging alone {theirs:.1f} s ({theirs / ours:.2f}x)"
        print(line, flush=True)


if __name__ == "__main__":
    main()
