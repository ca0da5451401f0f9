"""Refit the ranker's three networks for each language, and print cross-validated top-1 precision.

python scripts/fit_suggest.py DATA INDEXES --scratch DIR [--lang zh]

INDEXES holds an index for each language, named zh, ja and en. The encoder's work is kept in the scratch folder:
empty it after a change to the features. Folds are split by target word, and each network is fitted on the
out-of-fold logits of the one before it.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from fitting import Ranking, Recipe, calibrated, fit, save
from suggest_examples import FOLDS, Example, examples, kept

from wordfit.corpus.index import Index
from wordfit.encoder.model import Encoder
from wordfit.languages import LANGUAGES, Language
from wordfit.methods.network import Features, Values, as_matrix
from wordfit.methods.substitutes.attested import Attested
from wordfit.methods.substitutes.ranker import CORPUS, FIRST, SECOND, Rows, final_features, finalists

RECIPES = {
    FIRST: Recipe(units=16, members=2, steps=700, lists=32, decay=0.025),
    SECOND: Recipe(units=16, members=4, steps=700, lists=64, decay=0.04, pointwise=0.2, corrects="promise"),
    CORPUS: Recipe(units=1, steps=600, lists=128, decay=0.03, pointwise=0.2, corrects="logit"),
}
# The second network corrects the first. Given all of its features again, it overfits the small Japanese sets.
CARRIED = ("pieces", "same count", "shared pieces", "zipf", "embedding", "link", "paired", "target is")


def fit_stage(
    file: str,
    language: Language,
    found: Sequence[Example],
    rows: Sequence[Rows],
    features: Sequence[Features],
) -> list[Values]:
    """Write a network fitted on some `rows` of every example. Returns each example's out-of-fold logits."""
    names, recipe = (*features[0], "simpler"), RECIPES[file]
    rankings = [
        Ranking(as_matrix({**known, "simpler": example.simpler}, names, len(own)), example.gold[own])
        for example, own, known in zip(found, rows, features, strict=True)
    ]
    folded = [
        fit(
            [ranking for ranking, example in zip(rankings, found, strict=True) if example.fold != fold],
            names,
            recipe,
        )
        for fold in range(FOLDS)
    ]
    logits = [
        folded[example.fold].logits(ranking.matrix) for example, ranking in zip(found, rankings, strict=True)
    ]
    network = fit(rankings, names, recipe)
    if file != FIRST:
        network, logits = calibrated(network, logits, rankings)
    sources = list(dict.fromkeys(example.source for example in found))
    save(network, language, file, ", ".join(sources))
    right = np.array([ranking.gold[own.argmax()] > 0 for ranking, own in zip(rankings, logits, strict=True)])
    shares = (f"{source} {right[[one.source == source for one in found]].mean():.1%}" for source in sources)
    print(f"{file}: {', '.join(shares)}", flush=True)
    if file == SECOND:
        _print_reliability(np.array([own.max() for own in logits]), right)
    return logits


def _print_reliability(logits: Values, right: Values) -> None:
    bands = np.digitize(1 / (1 + np.exp(-logits)), np.linspace(0.2, 0.8, 4))
    shares = (
        f"{band / 5:.1f}+ {right[bands == band].mean():.0%} of {sum(bands == band)}"
        for band in np.unique(bands)
    )
    print(f"  first answers that are in the gold, by score: {'; '.join(shares)}", flush=True)


def fit_language(language: Language, data: Path, index: Index, scratch: Path) -> None:
    encoder = Encoder.load(language.default_model, language)
    found = examples(data / "substitutes", encoder, language, scratch)
    every_row = [np.arange(len(example.gold)) for example in found]
    promises = fit_stage(FIRST, language, found, every_row, [example.survey.features for example in found])
    rows = [finalists(promise) for promise in promises]

    def second_pass(at: int) -> Features:
        return final_features(encoder, found[at].survey, promises[at], rows[at])

    final = kept(
        scratch / f"{language.code}-{len(found)}.finalists",
        partial(encoder.map, second_pass, range(len(found))),
    )
    dropped = {name for name in found[0].survey.features if not name.startswith(CARRIED)}
    final = [{name: values for name, values in known.items() if name not in dropped} for known in final]
    logits = fit_stage(SECOND, language, found, rows, final)
    attested = Attested(index)
    counted = [
        attested.features(example.target, [example.survey.options[row].form for row in own])
        | {"logit": logit}
        for example, own, logit in zip(found, rows, logits, strict=True)
    ]
    fit_stage(CORPUS, language, found, rows, counted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("indexes", type=Path)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    options = parser.parse_args()
    for code in options.lang:
        fit_language(LANGUAGES[code], options.data, Index(options.indexes / code), options.scratch)


if __name__ == "__main__":
    main()
