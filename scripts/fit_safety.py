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
from collections.abc import Sequence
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
NEWS_WEIGHT, MARKED_WEIGHT = 3, 9
BARS = (0, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9)
RECIPE = Recipe(units=1, steps=500, lists=256, decay=0.06, pointwise=1, corrects="logit")


@dataclass(frozen=True, slots=True)
class Trial:
    pair: str
    context: str
    features: dict[str, float]

    @property
    def fold(self) -> int:
        return zlib.crc32(self.pair.partition(" → ")[0].encode()) % FOLDS


Labelled = tuple[Trial, bool]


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


def marked_trials(language: Language, data: Path) -> list[Trial]:
    """The edits to a benchmark's hard targets that are in its gold. Gold is thin, so the others may be sound too."""
    name, level = MARKED[language.code]
    known = Vocabulary(language, level_number(language, level))
    marked = published(data / "substitutes" / f"{name}.jsonl", language)
    hard = [(target, gold) for target, gold in marked if not known.knows(target.place.lemma)]
    encoder = Encoder.load(language.default_model, language)
    attempt = partial(trial, Ranker(encoder, language, None), Wish(1, True, known))
    found = encoder.map(attempt, [target for target, _ in hard])
    golds = ({language.base_form(word, 0, len(word)) for word in gold} for _, gold in hard)
    return [
        one for one, gold in zip(found, golds, strict=True) if one and one.pair.partition(" → ")[2] in gold
    ]


def labels(language: Language) -> dict[str, bool]:
    lines = (
        (Path(__file__).parent / "edits" / f"{language.code}.txt").read_text(encoding="utf-8").splitlines()
    )
    return {line[2:]: line[0] == "+" for line in lines[1:]}


def rankings(labelled: Sequence[Labelled], names: tuple[str, ...]) -> list[Ranking]:
    return [
        Ranking(as_matrix(one.features, names, 1), np.array([sound], np.float32)) for one, sound in labelled
    ]


def fit_language(language: Language, news: dict[Language, list[Labelled]], marked: list[Trial]) -> None:
    """Labels are few, so the other languages' count too, for less."""
    names = tuple(marked[0].features)
    others = [pair for other, own in news.items() if other is not language for pair in own]

    def fitted(held_out: int | None) -> Network:
        own = news[language] * NEWS_WEIGHT + [(one, True) for one in marked] * MARKED_WEIGHT
        return fit(
            rankings([pair for pair in own if pair[0].fold != held_out] + others, names), names, RECIPE
        )

    save(fitted(None), language, SAFETY, f"model-labelled edits to news, {MARKED[language.code][0]}")
    networks = [fitted(fold) for fold in range(FOLDS)]
    safety = sigmoid(np.concatenate([networks[one.fold](one.features, 1) for one, _ in news[language]]))
    sound = np.array([label for _, label in news[language]])
    bars = (f"{bar} {sound[safety >= bar].mean():.0%} of {sum(safety >= bar)}" for bar in BARS)
    print(f"{language.code}: sound edits, cross-validated, by least safety: {'; '.join(bars)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--unlabelled", action="store_true")
    options = parser.parse_args()
    news: dict[Language, list[Labelled]] = {}
    for code, language in LANGUAGES.items():
        found = kept(options.scratch / f"{code}.trials", partial(trials, language, options.data))
        known = labels(language)
        news[language] = [(one, known[one.pair]) for one in found if one.pair in known]
        if options.unlabelled:
            print(*(f"{one.pair}\t{one.context}" for one in found if one.pair not in known), sep="\n")
    for code, language in () if options.unlabelled else LANGUAGES.items():
        marked = kept(options.scratch / f"{code}.marked", partial(marked_trials, language, options.data))
        fit_language(language, news, marked)


if __name__ == "__main__":
    main()
