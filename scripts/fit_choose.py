"""Fit the constants of `ngram`, `pmi` and `blend`, and report them cross-validated by near-synonym set.

python scripts/fit_choose.py DATA INDEXES [--scores FILE]

INDEXES has a folder for each language. Copy the printed values into `src/wordfit/methods/`.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from wordfit import WordFit
from wordfit.corpus.contexts import contexts
from wordfit.corpus.index import Index
from wordfit.methods.base import ChoiceMethod, Gap
from wordfit.methods.blend import NGRAM_WEIGHT
from wordfit.methods.ngram import ISLAM_INKPEN, PAPER, Floats, Ngram, Setting
from wordfit.methods.pmi import Pmi

FOLDS = 4
ALPHA_GRID = (0.0, 0.25, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0)
SHARPNESS_GRID = (0.5, 0.6, 0.7, 0.8, 1.0)
WEIGHT_GRID = tuple(step / 20 for step in range(13))
UNSPELT = -1e3

Model = Callable[[Sequence[float]], Floats]
"""Every candidate's score, given some constants."""


@dataclass
class Cases:
    groups: list[tuple[Index, list[Gap]]]
    answers: list[int]

    def __post_init__(self) -> None:
        gaps = [gap for _, some in self.groups for gap in some]
        self.starts = np.cumsum([0, *(len(gap.candidates) for gap in gaps[:-1])])
        sets = [min(map(gap.language.fold, gap.candidates)) for gap in gaps]
        self.folds = np.unique(sets, return_inverse=True)[1] % FOLDS

    def scores(self, method: Callable[[Index], ChoiceMethod]) -> Floats:
        found = [score for index, gaps in self.groups for own in method(index).score(gaps) for score in own]
        return np.array([UNSPELT if score is None else score for score in found])

    def right(self, scores: Floats) -> Floats:
        best = [own.argmax() for own in np.split(scores, self.starts[1:])]
        return np.equal(best, self.answers).astype(np.float64)

    def by_file(self, scores: Floats) -> str:
        right, ends = self.right(scores), np.cumsum([len(gaps) for _, gaps in self.groups])
        return (
            f"{', '.join(f'{own.mean():.1%}' for own in np.split(right, ends[:-1]))}; all {right.mean():.1%}"
        )

    def fit(self, model: Model, grids: Sequence[Sequence[float]], left_out: int = -1) -> list[float]:
        """The likeliest constants, by coordinate descent."""

        def loss(values: Sequence[float]) -> float:
            scores = model(values)
            losses = np.logaddexp.reduceat(scores, self.starts) - scores[self.starts + self.answers]
            return float(losses[self.folds != left_out].sum())

        values = [grid[len(grid) // 2] for grid in grids]
        for place in [*range(len(grids))] * 3:
            tried = [[*values[:place], value, *values[place + 1 :]] for value in grids[place]]
            values = min(tried, key=loss)
        return values

    def report(self, name: str, model: Model, grids: Sequence[Sequence[float]]) -> None:
        held_out = [
            self.right(model(self.fit(model, grids, fold)))[self.folds == fold] for fold in range(FOLDS)
        ]
        print(
            f"{name}: {self.fit(model, grids)}, cross-validated {np.concatenate(held_out).mean():.2%}",
            flush=True,
        )


def ngram_model(cases: Cases, setting: Setting) -> Model:
    """Its constants are the four alphas and a sharpness, which serves only the fit."""
    counted = [(index, Ngram(index, setting).terms(contexts(index, gaps))) for index, gaps in cases.groups]

    def model(values: Sequence[float]) -> Floats:
        tried = replace(setting, alphas=tuple(values[:-1]))
        sums = [np.bincount(t.owners, np.log(Ngram(index, tried).probabilities(t))) for index, t in counted]
        return np.concatenate(sums, dtype=np.float64) * values[-1]

    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("indexes", type=Path)
    parser.add_argument("--scores", type=Path, help="a .npy file in which to keep the encoder's scores")
    options = parser.parse_args()
    fit, groups, answers = WordFit(index=False), [], []
    for file in sorted((options.data / "gaps").glob("*.jsonl")):
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        groups.append((Index(options.indexes / rows[0]["lang"]), list(map(fit.chooser.gap, rows))))
        answers += [row["choices"].index(row["answer"]) for row in rows]
    cases = Cases(groups, answers)

    grids = [*[ALPHA_GRID] * 4, SHARPNESS_GRID]
    for name, setting in (("ngram", ISLAM_INKPEN), ("ngram-paper", PAPER)):
        for cutoff in (2, 3):
            cases.report(
                f"{name}, cut-off {cutoff}", ngram_model(cases, replace(setting, cutoff=cutoff)), grids
            )
    for bits in (0.0, -1.0, -2.0, -3.0, -4.0, -6.0, -10.0):
        scores = cases.scores(lambda index: Pmi(index, bits))  # noqa: B023
        print(f"pmi, {bits} bits for an unseen pair: {cases.right(scores).mean():.2%}")

    if options.scores and options.scores.exists():
        neural = np.load(options.scores)
    else:
        neural = cases.scores(lambda index: fit.chooser.method(index.language, "neural"))
        if options.scores:
            np.save(options.scores, neural)
    counted = cases.scores(Ngram)
    for weight in (0, NGRAM_WEIGHT, 2 * NGRAM_WEIGHT):
        print(f"blend at {weight}: {cases.by_file(neural + weight * counted)}")
    cases.report(
        "blend", lambda values: values[1] * (neural + values[0] * counted), [WEIGHT_GRID, SHARPNESS_GRID]
    )


if __name__ == "__main__":
    main()
