"""How many marked targets `simplify` replaces, and how many of those replacements are in the gold.

python benchmarks/simplify_accuracy.py DATA [--lang zh]
"""

import argparse
import json
from pathlib import Path

from wordfit import WordFit
from wordfit.evaluation.statistics import Share
from wordfit.languages import Edit, apply_edits

SETS = {"zh": ("zh-hanls", "HSK4"), "en": ("en-tsar-test", "B1"), "ja": ("ja-snow-nouns", "N4")}


def measure(file: Path, lang: str, level: str) -> None:
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    text = "".join(row["text"] + "\n\n" for row in rows)
    found = WordFit(lang, index=False).simplify(text, level=level).words
    hard = replaced = right = at = 0
    for row in rows:
        start, end, at = at + row["start"], at + row["end"], at + len(row["text"]) + 2
        words = [word for word in found if word.start < end and word.end > start]
        hard += bool(words)
        if edits := [edit for word in words for edit in word.edits[-1:]]:
            replaced += 1
            golds = (apply_edits(text, [Edit(start, end, gold)]).lower() for gold in row["gold"])
            right += apply_edits(text, edits).lower() in golds
    print(
        f"{file.stem} at {level}: of {len(rows)} targets, {hard / len(rows):.1%} are hard and "
        f"{replaced / len(rows):.1%} replaced; in the gold: {Share.of(right, replaced)}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", nargs="*", default=list(SETS))
    options = parser.parse_args()
    for lang in options.lang:
        name, level = SETS[lang]
        measure(options.data / "substitutes" / f"{name}.jsonl", lang, level)


if __name__ == "__main__":
    main()
