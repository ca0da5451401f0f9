"""`check` beside a transformers fill-mask loop over the same words; and how it grows with the document.

python benchmarks/check_speed.py DATA [--lang zh] [--growth]

The loop is timed on a random sample of the checked words, each masked in its own sentence.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from check_accuracy import clean_text
from peer_env import ask_torch_peer

from wordfit import WordFit
from wordfit.documents import Document, chunks
from wordfit.languages import LANGUAGES, Language
from wordfit.tasks.findings import Ignored

PEER_WORDS = 60


def beside_the_loop(language: Language, text: str) -> None:
    fit = WordFit(language.code, index=False)
    fit.check(text[:1000])
    start = time.perf_counter()
    fit.check(text)
    ours = time.perf_counter() - start
    sentences = [sentence for chunk in chunks(Document(text), language) for sentence in chunk]
    gaps = [use.gap for use in fit.checker.uses(sentences, language, Ignored(language, ()))]
    masked = [
        (gap.text[: gap.start], gap.text[gap.end :]) for gap in random.Random(0).sample(gaps, PEER_WORDS)
    ]
    (theirs,) = ask_torch_peer({"engine": "pipeline", "model": language.default_model, "runs": [masked]})
    rate, peer_rate = len(gaps) / ours, PEER_WORDS / theirs
    print(
        f"{language.code}: {len(text.encode()) / ours / 1000:.1f} KB/s, {rate:.0f} checked words/s; "
        f"the loop {peer_rate:.1f}/s; {rate / peer_rate:.1f}x",
        flush=True,
    )


def seconds_and_megabytes(text: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "document.txt"
        file.write_text(text, encoding="utf-8")
        start = time.perf_counter()
        command = [sys.executable, "-m", "wordfit", "check", "--no-index", str(file)]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1)
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    parser.add_argument("--bytes", type=int, default=30_000)
    parser.add_argument("--growth", action="store_true", help="time the command on 100 KB and on 1 MB")
    options = parser.parse_args()
    for language in map(LANGUAGES.__getitem__, options.lang):
        if not options.growth:
            beside_the_loop(language, clean_text(options.data, language.code, options.bytes))
            continue
        small, large = (
            seconds_and_megabytes(clean_text(options.data, language.code, n)) for n in (10**5, 10**6)
        )
        print(
            f"{language.code}: 100 KB in {small[0]:.1f} s and {small[1]:.0f} MB; "
            f"1 MB in {large[0]:.1f} s and {large[1]:.0f} MB; {large[0] / small[0]:.1f}x the time"
        )


if __name__ == "__main__":
    main()
