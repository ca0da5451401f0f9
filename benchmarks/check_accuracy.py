"""`wordfit eval check` on samples of the data that nothing was fitted on, and on the misuses beside this file.

python benchmarks/check_accuracy.py DATA [--lang zh] [--only clean gaps misuses]
"""

import argparse
import json
import random
import re
import tempfile
from contextlib import chdir
from pathlib import Path

from wordfit import WordFit
from wordfit.cli.eval_check import show
from wordfit.evaluation.check import Marker, evaluate_check
from wordfit.files.text import read_lines
from wordfit.languages import LANGUAGES

CLEAN_BYTES, GAPS = 200_000, 400
KINDS = ("clean", "gaps", "misuses")

_MISUSE = re.compile(r"(.*)\{(.+)>(.+)\}(.*)")


def shuffled(file: Path, seed: int) -> list[str]:
    lines = list(dict.fromkeys(read_lines(file)))
    random.Random(seed).shuffle(lines)
    return lines


def clean_text(data: Path, code: str, size: int, seed: int = 0) -> str:
    """Random lines of news, of at most `size` bytes in all."""
    text = "".join(shuffled(data / "clean" / f"{code}-news.txt.xz", seed))
    return text.encode()[:size].decode(errors="ignore").rpartition("\n")[0]


def misuses(code: str) -> dict[str, str]:
    """Each part of the file as marked essays; and all its sentences put right."""
    text = (Path(__file__).parent / "misuses" / f"{code}.txt").read_text(encoding="utf-8")
    files = dict.fromkeys(("textbook", "other", "corrected"), "")
    for name, part in zip(("textbook", "other"), text.split("\n\n"), strict=True):
        for before, wrong, right, after in _MISUSE.findall(re.sub("#.*", "", part)):
            error = {"start": len(before), "end": len(before + wrong), "answer": right}
            files[name] += json.dumps({"text": before + wrong + after, "errors": [error]}) + "\n"
            files["corrected"] += before + right + after + "\n"
    return files


def samples(data: Path, code: str, kind: str, seed: int) -> dict[str, str]:
    if kind == "clean":
        return {kind: clean_text(data, code, CLEAN_BYTES, seed)}
    if kind == "gaps":
        return {kind: "".join(shuffled(data / "gaps" / f"{code}-news.jsonl", seed)[:GAPS])}
    return misuses(code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    parser.add_argument("--only", nargs="*", choices=KINDS, default=KINDS)
    parser.add_argument("--seed", type=int, default=0, help="which lines are drawn")
    options = parser.parse_args()
    for code in options.lang:
        files = {
            name: text
            for kind in options.only
            for name, text in samples(options.data, code, kind, options.seed).items()
        }
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            for name, text in files.items():
                Path(name).write_text(text, encoding="utf-8")
            show(evaluate_check(Marker(WordFit(code, index=False)), list(files), progress=True))


if __name__ == "__main__":
    main()
