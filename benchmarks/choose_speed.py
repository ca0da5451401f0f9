"""`choose` beside transformers with PyTorch and a plain fp32 ONNX export, in one run.

python benchmarks/choose_speed.py DATA [--gaps 48]

The peers are handed their inputs already tokenised, while wordfit starts from raw text.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from peer_env import TORCH, ask_torch_peer, peer_python

from wordfit import WordFit
from wordfit.languages import LANGUAGES, Language
from wordfit.methods.neural import Neural, views

Input = tuple[list[int], int]


def peer_inputs(language: Language, rows: list[dict[str, str]]) -> tuple[list[Input], list[Input]]:
    """One masked input for each piece of each candidate; and the same with identical inputs merged."""
    fit = WordFit(exact=True)
    encoder = fit.resources.encoders[language]
    mask = encoder.pieces.mask
    every: list[Input] = []
    merged: list[Input] = []
    for row in rows:
        slot = Neural(encoder).slot(fit.chooser.gap(row))
        own = [view for filler in slot.fillers for view in views(filler or (), mask)]
        for inputs, chosen in ((every, own), (merged, dict.fromkeys(own))):
            inputs += [(slot.filled(view), len(slot.before) + view.index(mask)) for view in chosen]
    return every, merged


def seconds_to_run(*command: str | Path) -> float:
    """The better of two cold processes."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"HF_HUB_OFFLINE": "1"})
        times.append(time.perf_counter() - start)
    return min(times)


def measure(language: Language, rows: list[dict[str, str]]) -> None:
    fit, model = WordFit(), language.default_model
    list(fit.choose_many(rows))
    start = time.perf_counter()
    list(fit.choose_many(rows))
    ours = time.perf_counter() - start
    print(f"{language.code}: {len(rows) / ours:.0f} gaps/s", flush=True)
    runs = peer_inputs(language, rows)
    for engine in ("torch", "onnx"):
        every, merged = ask_torch_peer({"engine": engine, "model": model, "runs": runs})
        print(
            f"  {every / ours:.1f}x {engine}; {merged / ours:.1f}x with identical inputs merged", flush=True
        )
    text, choices = rows[0]["text"], rows[0]["choices"]
    cold = seconds_to_run(sys.executable, "-m", "wordfit", "choose", text, *choices)
    script = f"import transformers as t; p = t.pipeline('fill-mask', {model!r}); p({text!r}.replace('___', p.tokenizer.mask_token))"  # noqa: E501
    theirs = seconds_to_run(peer_python("torch", *TORCH), "-c", script)
    print(f"  cold start {cold:.2f} s, {cold / theirs:.2f} of a fill-mask call's", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--gaps", type=int, default=48)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    options = parser.parse_args()
    for code in options.lang:
        lines = (options.data / "gaps" / f"{code}-news.jsonl").read_text(encoding="utf-8").splitlines()
        measure(LANGUAGES[code], [json.loads(line) for line in random.Random(0).sample(lines, options.gaps)])


if __name__ == "__main__":
    main()
