"""A build, and `ngram`'s accuracy and speed, beside a KenLM 5-gram model of the same tokens.

python benchmarks/index_kenlm.py DATA INDEXES SCRATCH [--lang zh] [--reuse]
"""

import argparse
import json
import math
import re
import shutil
import statistics
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from index_data import WORDFIT, size_of, timed, watch, write_tokens
from index_peers import import_peer, kenlm_programs

from wordfit import WordFit
from wordfit.corpus.contexts import REACH, contexts
from wordfit.indexes import Index
from wordfit.languages import LANGUAGES
from wordfit.languages.bulk import analyser_for
from wordfit.methods.ngram import Ngram

Row = dict[str, Any]

BUILDS, ROUNDS = 3, 5


def build_kenlm(text: Path, model: Path) -> float:
    programs, arpa = kenlm_programs(), model.with_suffix(".arpa")
    seconds = timed(
        programs / "lmplz", "-o", 5, "-S", "8G", "-T", model.parent, "--text", text, "--arpa", arpa
    )
    seconds += timed(programs / "build_binary", arpa, model)
    arpa.unlink()
    return seconds


def compare_builds(index: Index, model: Path, reuse: bool) -> None:
    lang = index.language.code
    text, record, out = (model.with_suffix(suffix) for suffix in (".txt", ".seconds", ".index"))
    write_tokens(index, text)
    times = []
    for _ in range(BUILDS):
        times.append(timed(*WORDFIT, "index", "build", text, "--tokenized", "--lang", lang, "--out", out))
        size = size_of(out) / 1e6
        shutil.rmtree(out)
    ours = statistics.median(times)
    if not reuse:
        record.write_text(str(build_kenlm(text, model)))
    theirs = float(record.read_text())
    their_size = model.stat().st_size / 1e6
    print(
        f"{lang}: built in {ours:.1f} s, KenLM {theirs:.1f} s ({theirs / ours:.1f}x); "
        f"{size:.0f} MB, KenLM {their_size:.0f} MB (1/{their_size / size:.1f})"
    )


def ranked(
    model: Any, left: Sequence[str], middles: Sequence[Sequence[str]], right: Sequence[str]
) -> list[tuple[float, int]]:
    """Each candidate's probability and place, best first."""
    opens, closes = len(left) < REACH, len(right) < REACH
    scores = [model.score(" ".join([*left, *keys, *right]), opens, closes) for keys in middles]
    weights = [10 ** (score - max(scores)) for score in scores]
    total = math.fsum(weights)
    return sorted(((weight / total, place) for place, weight in enumerate(weights)), reverse=True)


def from_raw_text(model: Any, index: Index, rows: list[Row]) -> list[str]:
    """KenLM's best words. It has our batched tokeniser, and cuts each candidate only once."""
    keys = analyser_for(index.language).keys
    words = list({word for row in rows for word in row["choices"]})
    own = dict(zip(words, keys(words), strict=True))
    sides = keys([side for row in rows for side in re.split("[_＿]{2,}", row["text"])])
    return [
        row["choices"][ranked(model, left[-REACH:], [own[w] for w in row["choices"]], right[:REACH])[0][1]]
        for row, left, right in zip(rows, sides[::2], sides[1::2], strict=True)
    ]


def compare_gaps(model: Any, index: Index, rows: list[Row]) -> list[int]:
    """Prints the speeds. Returns how many gaps there are, and how many each system gets right."""
    fit = WordFit(index=index.path)
    gaps = list(map(fit.chooser.gap, rows))
    ways: dict[str, Callable[[], object]] = {
        "KenLM": lambda: from_raw_text(model, index, rows),
        "Ngram.score": lambda: Ngram(index).score(gaps),
        "choose_many": lambda: list(fit.choose_many(rows, method="ngram")),
    }
    rounds = [{name: watch(way)[1] for name, way in ways.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in ways}
    speeds = (f"{name} {len(rows) / time:,.0f} ({best['KenLM'] / time:.2f}x)" for name, time in best.items())
    print(f"{index.language.code}, gaps a second: {', '.join(speeds)}")

    fitted = [
        ranked(model, [key for key in left if key != "<S>"], middles, [key for key in right if key != "</S>"])
        for left, middles, right in contexts(index, gaps)
    ]
    answers: list[Sequence[object]] = [
        [getattr(choice, "best", None) for choice in fit.choose_many(rows, method="ngram")],
        from_raw_text(model, index, rows),
        [row["choices"][order[0][1]] for row, order in zip(rows, fitted, strict=True)],
    ]
    return [
        len(rows),
        *(sum(a == row["answer"] for a, row in zip(own, rows, strict=True)) for own in answers),
    ]


def print_accuracy(label: str, counts: Sequence[int]) -> None:
    ours, plain, fitted = (right / counts[0] for right in counts[1:])
    print(
        f"{label}, {counts[0]} gaps: ngram {ours:.1%}, KenLM {plain:.1%}, KenLM on our contexts {fitted:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("data", "indexes", "scratch"):
        parser.add_argument(folder, type=Path)
    parser.add_argument("--lang", action="append", choices=LANGUAGES)
    parser.add_argument(
        "--reuse", action="store_true", help="take KenLM's models and times from an earlier run"
    )
    options = parser.parse_args()
    kenlm = import_peer("kenlm")
    options.scratch.mkdir(parents=True, exist_ok=True)
    counts = []
    for lang in options.lang or LANGUAGES:
        index, model = Index(options.indexes / lang), options.scratch / f"{lang}.kenlm"
        compare_builds(index, model, options.reuse)
        files = sorted((options.data / "gaps").glob(f"{lang}-*.jsonl"))
        rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
        counts.append(compare_gaps(kenlm.Model(str(model)), index, rows))
        print_accuracy(lang, counts[-1])
    print_accuracy("All", list(map(sum, zip(*counts, strict=True))))


if __name__ == "__main__":
    main()
