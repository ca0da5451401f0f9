"""`suggest`, from raw text to answers, beside its encoder work alone done by transformers with PyTorch.

python benchmarks/suggest_speed.py DATA [--targets 16] [--lang zh]

The peer reads every sentence that the ranker asks about, already tokenised, in batches of 16 sorted by length:
through the whole model where a word is predicted, and through nine layers where only states are compared.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from http_load import read_rows, seconds
from peer_env import ask_torch_peer

from wordfit import WordFit
from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.languages import LANGUAGES, Language
from wordfit.methods.substitutes.ranker import Ranker
from wordfit.methods.target import Target, Wish

Input = tuple[list[int], int]


def sentences(passage: Passage) -> Iterator[Input]:
    """The trunk, and each branch as a sentence of its own."""
    trunk = passage.ids[: passage.trunk_length]
    yield trunk, 0
    for rows, place in passage.branches:
        yield [*trunk[: place.start], *passage.ids[rows.start : rows.stop], *trunk[place.stop :]], place.start


class Recorder(Encoder):
    masked: list[Input]
    whole: list[Input]

    def read(self, passage: Passage, rows: Sequence[int]) -> tuple[list[Floats], Floats]:
        self.masked += sentences(passage)
        return super().read(passage, rows)

    def states(self, passage: Passage, stages: int) -> list[Floats]:
        self.whole += sentences(passage)
        return super().states(passage, stages)


def measure(language: Language, data: Path, count: int) -> None:
    rows, fit = read_rows(data, "suggest", language.code, 2 * count), WordFit(index=False)
    list(fit.suggest_many(rows[1::2]))
    ours = seconds(lambda: list(fit.suggest_many(rows[::2])))
    recorder = Recorder.load(language.default_model, language)
    recorder.masked, recorder.whole = [], []
    ranker = Ranker(recorder, language, None)
    for row in rows[::2]:
        ranker.contest(Target.at(row["text"], row["start"], row["end"], language), Wish())
    theirs = sum(
        ask_torch_peer(
            {
                "engine": engine,
                "model": language.default_model,
                "runs": [sorted(inputs, key=lambda one: len(one[0]))],
            }
        )[0]
        for engine, inputs in (("torch", recorder.masked), ("states", recorder.whole))
    )
    print(f"{language.code}: {count / ours:.1f} targets/s, {theirs / ours:.1f}x transformers", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--targets", type=int, default=16)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    options = parser.parse_args()
    for code in options.lang:
        measure(LANGUAGES[code], options.data, options.targets)


if __name__ == "__main__":
    main()
