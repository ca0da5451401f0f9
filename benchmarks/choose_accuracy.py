"""Accuracy of `choose` on each gap file, and how often the fast path gives fp32's answer.

python benchmarks/choose_accuracy.py DATA [--compare 700]
"""

import argparse
import json
import random
from pathlib import Path

from wordfit import Choice, WordFit
from wordfit.evaluation.statistics import Share


def best_words(fit: WordFit, rows: list[dict[str, str]], method: str = "neural") -> list[str | None]:
    return [c.best if isinstance(c, Choice) else None for c in fit.choose_many(rows, method=method)]


def same(these: list[str | None], those: list[str | None]) -> Share:
    return Share.of(sum(a == b for a, b in zip(these, those, strict=False)), min(len(these), len(those)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--compare", type=int, default=1000, help="how many gaps a file to score in fp32 too")
    options = parser.parse_args()
    for file in sorted((options.data / "gaps").glob("*.jsonl")):
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        random.Random(0).shuffle(rows)
        answers = [row["answer"] for row in rows]
        fast, exact = best_words(WordFit(), rows), best_words(WordFit(exact=True), rows[: options.compare])
        print(
            f"{file.stem}: {len(rows)} gaps, right {same(fast, answers)}, "
            f"frequency {same(best_words(WordFit(), rows, 'frequency'), answers)}; "
            f"on {len(exact)}: fast {same(fast[: len(exact)], answers).value:.1%}, "
            f"fp32 {same(exact, answers).value:.1%}, same answer {same(fast, exact).value:.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
