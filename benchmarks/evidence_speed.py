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


def milliseconds(work: Callable[[], object]) -> float:
    """The median of three runs, after one that loads what is needed."""
    times = []
    for _ in range(4):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def grep(text: str, words: list[str]) -> None:
    # Into a pipe: grep stops at the first match if its output is the null device.
    command = ["grep", "-cF", *(f"-e{word}" for word in words), text]
    subprocess.run(command, capture_output=True, check=True, env=os.environ | {"LC_ALL": "C"})


def report(label: str, pairs: list[tuple[float, float]]) -> None:
    ours, theirs = map(statistics.mean, zip(*pairs, strict=True))
    worst = min(slow / quick for quick, slow in pairs)
    print(f"{label}: {ours:.1f} ms, grep {theirs:.0f} ms: 1/{theirs / ours:.1f}, at worst 1/{worst:.1f}")


def measure(lang: str, fit: WordFit, text: str) -> None:
    searches = [(partial(fit.search, q), partial(grep, text, [word])) for q, word in QUERIES[lang].items()]
    comparisons = [(partial(fit.compare, p.split()), partial(grep, text, p.split())) for p in PAIRS[lang]]
    for verb, jobs in (("search", searches), ("compare", comparisons)):
        report(f"{lang} {verb}", [(milliseconds(ours), milliseconds(theirs)) for ours, theirs in jobs])
    first, second = COMMONEST[lang]
    for query in (f"{first} _", f"_ {first} _ {first} _", "_ _ _", "_ _ _ _ _ _ _"):
        print(f"  search {query}: {milliseconds(partial(fit.search, query)):.0f} ms")
    print(f"  compare {first} {second}: {milliseconds(partial(fit.compare, [first, second])):.0f} ms")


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
