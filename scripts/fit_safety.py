"""Refit the network that says whether `simplify` may make an edit, on model-labelled edits to real news.

python scripts/fit_safety.py DATA --scratch DIR [--unlabelled]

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
from suggest_examples import FOLDS, kept, published

from wordfit.documents import Document, chunks
from wordfit.encoder.model import Encoder
from wordfit.languages import LANGUAGES, Language
from wordfit.methods.network import Network, as_matrix, sigmoid
from wordfit.methods.substitutes.ranker import SAFETY, Ranker
from wordfit.methods.target import Target, Wish
from wordfit.tasks.findings import Ignored
from wordfit.tasks.hard_words import counted_words, hard_spots
from wordfit.tasks.vocabulary import Vocabulary, level_number

LEVELS = {"zh": ("HSK3", "HSK4"), "ja": ("N4", "N3"), "en": ("A2", "B1")}
MARKED = {"zh": ("zh-hanls", "HSK4"), "ja": ("ja-snow-nouns", "N4"), "en": ("en-benchls", "B1")}
TARGETS_A_LEVEL = 600
LEAST_LOGIT = -0.2
OWN_WEIGHT = 3
BARS = (0, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9)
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
RECIPE = Recipe(units=1, steps=500, lists=256, decay=0.1, pointwise=1, corrects="logit")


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


def marked_trials(language: Language, data: Path) -> list[tuple[Trial, bool]]:
    """A benchmark's hard targets, and whether the best easier word is in its gold."""
    name, level = MARKED[language.code]
    known = Vocabulary(language, level_number(language, level))
    marked = published(data / "substitutes" / f"{name}.jsonl", language)
    hard = [(target, gold) for target, gold in marked if not known.knows(target.place.lemma)]
    encoder = Encoder.load(language.default_model, language)
    attempt = partial(trial, Ranker(encoder, language, None), Wish(1, True, known))
    found = encoder.map(attempt, [target for target, _ in hard])
    return [
        (one, one.pair.partition(" → ")[2] in {language.base_form(word, 0, len(word)) for word in gold})
        for one, (_, gold) in zip(found, hard, strict=True)
        if one
    ]


def labels(language: Language) -> dict[str, bool]:
    lines = (
        (Path(__file__).parent / "edits" / f"{language.code}.txt").read_text(encoding="utf-8").splitlines()
    )
    return {line[2:]: line[0] == "+" for line in lines[1:]}


def labelled(language: Language, found: list[Trial]) -> list[list[Ranking]]:
    """In folds, by the hard word."""
    known = labels(language)
    folds: list[list[Ranking]] = [[] for _ in range(FOLDS)]
    for one in (one for one in found if one.pair in known):
        ranking = Ranking(as_matrix(one.features, NAMES, 1), np.array([known[one.pair]], np.float32))
        folds[zlib.crc32(one.pair.partition(" → ")[0].encode()) % FOLDS].append(ranking)
    return folds


def fit_language(language: Language, folds: dict[Language, list[list[Ranking]]]) -> None:
    """Labels are few, so the other languages' count too, for less."""
    others = [
        ranking for other in folds if other is not language for fold in folds[other] for ranking in fold
    ]

    def fitted(held_out: list[Ranking] | None) -> Network:
        own = [ranking for fold in folds[language] if fold is not held_out for ranking in fold]
        return fit(own * OWN_WEIGHT + others, NAMES, RECIPE)

    save(fitted(None), language, SAFETY, "model-labelled edits to zh-news, ja-news and en-news")
    logits = [fitted(fold).logits(np.vstack([one.matrix for one in fold])) for fold in folds[language]]
    safety = sigmoid(np.concatenate(logits))
    sound = np.concatenate([one.gold for fold in folds[language] for one in fold])
    bars = (f"{bar} {sound[safety >= bar].mean():.0%} of {sum(safety >= bar)}" for bar in BARS)
    print(f"{language.code}: sound edits, cross-validated, by least safety: {'; '.join(bars)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--unlabelled", action="store_true")
    options = parser.parse_args()
    found = {
        language: kept(options.scratch / f"{code}.trials", partial(trials, language, options.data))
        for code, language in LANGUAGES.items()
    }
    folds = {language: labelled(language, own) for language, own in found.items()}
    for language, own in found.items():
        if options.unlabelled:
            known = labels(language)
            print(*(f"{one.pair}\t{one.context}" for one in own if one.pair not in known), sep="\n")
        else:
            fit_language(language, folds)


if __name__ == "__main__":
    main()
