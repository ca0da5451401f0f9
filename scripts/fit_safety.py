"""Refit the network that says whether `simplify` may make an edit, on model-labelled edits to real news.

python scripts/fit_safety.py DATA --scratch DIR [--lang zh] [--unlabelled]

Benchmarks mark only words that have a good substitute, but most hard words of a real text have none, so the
ranker's own score is too hopeful there. This draws lines of DATA/clean with a fixed seed, takes each hard word's
best easier word, and looks the pair up in `edits/`. --unlabelled prints the pairs that are not there yet.
"""

import argparse
import lzma
import random
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from fitting import Ranking, Recipe, fit, save
from suggest_examples import FOLDS, kept

from wordfit.documents import Document, chunks
from wordfit.encoder.model import Encoder
from wordfit.languages import LANGUAGES, Language
from wordfit.methods.network import sigmoid
from wordfit.methods.substitutes.ranker import SAFETY, Ranker
from wordfit.methods.target import Target, Wish
from wordfit.tasks.findings import Ignored
from wordfit.tasks.hard_words import counted_words, hard_spots
from wordfit.tasks.vocabulary import Vocabulary, level_number

LEVELS = {"zh": ("HSK3", "HSK4"), "ja": ("N4", "N3"), "en": ("A2", "B1")}
TARGETS_A_LEVEL = 600
LEAST_LOGIT = -0.2
NAMES = (
    *("logit", "logit lag", "masked", "masked of target", "masked lag", "paired", "paired lag", "same lag"),
    *(
        "opposite lag",
        "sibling lag",
        "word 1",
        "word 3",
        "left 3",
        "right 3",
        "embedding",
        "link",
        "indirect link",
    ),
    *(
        "synonym link",
        "gloss link",
        "link rank",
        "zipf",
        "zipf of target",
        "level of target",
        "inside target",
    ),
    *("holds target", "shared letters", "one letter", "same length", "pieces of target", "class shared"),
    *("target is noun", "target is verb", "target is adjective", "target is adverb"),
)
RECIPE = Recipe(units=4, members=4, steps=400, lists=128, decay=0.03, pointwise=1, corrects="logit")


@dataclass(frozen=True, slots=True)
class Trial:
    pair: str
    context: str
    features: dict[str, float]


def hard_targets(lines: list[str], known: Vocabulary) -> list[Target]:
    """A word is taken once, so that the commonest do not crowd out the rest."""
    language = known.language
    found: dict[str, Target] = {}
    for chunk in chunks(Document("\n\n".join(lines)), language):
        for sentence in chunk:
            tokens = language.tokenize(sentence.text)
            counted = counted_words(sentence, tokens, Ignored(language, ()))
            for spot in hard_spots(sentence, tokens, counted, known):
                if not spot.is_in_term:
                    found.setdefault(spot.target.place.lemma, spot.target)
        if len(found) >= TARGETS_A_LEVEL:
            break
    return list(found.values())[:TARGETS_A_LEVEL]


def trial(ranker: Ranker, wish: Wish, target: Target) -> Trial | None:
    contest = ranker.contest(target, wish)
    if contest is None or contest.logits[best := contest.ranked[0]] < LEAST_LOGIT:
        return None
    is_best, option = contest.finalists == best, contest.options[best]
    features = {
        name: np.broadcast_to(v, is_best.shape)[is_best].item() for name, v in contest.features.items()
    }
    reach = 28 if target.language.separator else 8
    before, after = (
        target.text[max(0, target.start - reach) : target.start],
        target.text[target.end :][:reach],
    )
    return Trial(
        f"{target.place.lemma} → {option.lemma}", f"{before}[{target.word}→{option.form}]{after}", features
    )


def trials(language: Language, data: Path) -> list[Trial]:
    lines = (
        lzma.decompress((data / "clean" / f"{language.code}-news.txt.xz").read_bytes()).decode().splitlines()
    )
    encoder = Encoder.load(language.default_model, language)
    ranker, found = Ranker(encoder, language, None), []
    for level in LEVELS[language.code]:
        known = Vocabulary(language, level_number(language, level))
        targets = hard_targets([line[:300] for line in random.Random(level).sample(lines, 2000)], known)
        found += encoder.map(partial(trial, ranker, Wish(1, True, known)), targets)
    return list(filter(None, found))


def fit_language(language: Language, found: list[Trial], *, unlabelled: bool) -> None:
    lines = (
        (Path(__file__).parent / "edits" / f"{language.code}.txt").read_text(encoding="utf-8").splitlines()
    )
    labels = {line[2:]: line[0] == "+" for line in lines[1:]}
    if unlabelled:
        print(*(f"{one.pair}\t{one.context}" for one in found if one.pair not in labels), sep="\n")
        return
    found = [one for one in found if one.pair in labels]
    matrix = np.array([[one.features[name] for name in NAMES] for one in found], np.float32)
    right = np.array([labels[one.pair] for one in found], np.float32)
    rankings = np.array([Ranking(matrix[at : at + 1], right[at : at + 1]) for at in range(len(found))])
    folds = np.array([zlib.crc32(one.pair.partition(" → ")[0].encode()) % FOLDS for one in found])
    safety = np.zeros(len(found))
    for fold in range(FOLDS):
        safety[folds == fold] = sigmoid(
            fit(rankings[folds != fold].tolist(), NAMES, RECIPE).logits(matrix[folds == fold])
        )
    save(
        fit(rankings.tolist(), NAMES, RECIPE),
        language,
        SAFETY,
        f"model-labelled edits to {language.code}-news",
    )
    bars = (
        f"{bar} {right[safety >= bar].mean():.0%} of {sum(safety >= bar)}"
        for bar in (0, 0.5, 0.6, 0.7, 0.8, 0.9)
    )
    print(f"{language.code}: sound edits, cross-validated, by least safety: {'; '.join(bars)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    parser.add_argument("--unlabelled", action="store_true")
    options = parser.parse_args()
    for code in options.lang:
        found = kept(options.scratch / f"{code}.trials", partial(trials, LANGUAGES[code], options.data))
        fit_language(LANGUAGES[code], found, unlabelled=options.unlabelled)


if __name__ == "__main__":
    main()
