"""`search` and `compare`, with the index open, against `grep -c` over the same uncompressed corpus.

Usage: python benchmarks/evidence_speed.py DATA INDEXES [LANG...]

INDEXES/LANG is an index of DATA/corpus/LANG. grep counts the lines with one word of the query, as a fixed
string in the C locale, which is the least work that it can be given.
"""

import lzma
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from wordfit import WordFit

QUERIES = {
    "zh": {"完成任务|工作": "任务", "_问题": "问题", "提高_水平": "水平", "~重要的作用": "作用", "喝_": "喝"},
    "ja": {
        "薬を飲む|食べる": "薬",
        "_を調べる": "調べ",
        "仕事を_": "仕事",
        "~重要な問題": "重要",
        "空港_": "空港",
    },
    "en": {
        "strong|powerful coffee": "strong",
        "make _ decision": "decision",
        "heavy _": "heavy",
        "~big house": "house",
        "depend on|of": "depend",
    },
}
PAIRS = {
    "zh": ["任务 工作", "错误 过失", "提高 增加", "困难 艰难", "材料 物质"],
    "ja": ["仕事 作業", "直す 治す", "問題 課題", "値段 価格", "調べる 調査する"],
    "en": ["strong powerful", "error mistake", "job task", "buy purchase", "big large"],
}
COMMONEST = {"zh": ("的", "是"), "ja": ("の", "する"), "en": ("the", "be")}


def milliseconds(work: Callable[[], object]) -> tuple[float, float]:
    """The first run, and the median of three more."""
    times = []
    for _ in range(4):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return times[0], statistics.median(times[1:])


def grep(text: str, word: str) -> None:
    # Into a pipe: grep stops at the first match if its output is the null device.
    command = ["grep", "-cF", word, text]
    subprocess.run(command, capture_output=True, check=True, env=os.environ | {"LC_ALL": "C"})


def report(label: str, jobs: list[tuple[Callable[[], object], Callable[[], object]]]) -> None:
    times = [(*milliseconds(ours), milliseconds(theirs)[1]) for ours, theirs in jobs]
    first, again, theirs = map(statistics.mean, zip(*times, strict=True))
    worst = min(slow / quick for _, quick, slow in times)
    print(
        f"{label}: {again:.1f} ms, grep {theirs:.0f} ms: 1/{theirs / again:.1f}, at worst 1/{worst:.1f}; "
        f"asked for the first time, {first:.1f} ms: 1/{theirs / first:.1f}"
    )


def measure(lang: str, fit: WordFit, text: str) -> None:
    # These come first, so that everything is loaded for the others.
    common, second = COMMONEST[lang]
    for query in (f"{common} _", f"_ {common} _ {common} _", f"~{second}", "_ _ _", "_ _ _ _ _ _ _"):
        print(f"  search {query}: {milliseconds(partial(fit.search, query))[1]:.0f} ms")
    print(f"  compare {common} {second}: {milliseconds(partial(fit.compare, [common, second]))[1]:.0f} ms")
    queries, pairs = QUERIES[lang].items(), [pair.split() for pair in PAIRS[lang]]
    report(f"{lang} search", [(partial(fit.search, q), partial(grep, text, word)) for q, word in queries])
    report(f"{lang} compare", [(partial(fit.compare, pair), partial(grep, text, pair[0])) for pair in pairs])


def main(data: str, indexes: str, *langs: str) -> None:
    for lang in langs or QUERIES:
        with tempfile.NamedTemporaryFile() as text:
            for packed in sorted(Path(data, "corpus", lang).glob("*.xz")):
                with lzma.open(packed) as stream:
                    shutil.copyfileobj(stream, text)
            text.flush()
            measure(lang, WordFit(lang, index=Path(indexes, lang)), text.name)


if __name__ == "__main__":
    main(*sys.argv[1:])
