"""Labelled evidence for scripts/fit_check.py: the doubts that clean text, swapped words and learners' essays raise."""

import json
import lzma
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordfit.encoder.model import Encoder
from wordfit.evaluation.gaps import make_cases
from wordfit.languages import Language, Pos
from wordfit.methods.misuse import Doubt, Use, doubts, screen_leads
from wordfit.tasks.confusions import Confusions
from wordfit.tasks.sets import built_in_sets

CLEAN_USES = {"zh": 22_000, "ja": 28_000, "en": 20_000}
SWAPS = {"zh": 900, "ja": 1500, "en": 700}
NAMED_USES, NAMED_SWAPS = 1200, 300
SCREENED_SHARE = {"zh": 0.12, "ja": 0.2, "en": 0.09}

_CHARS_A_FILE = 3_000_000
_SHORT_BYTES = 75
_BATCH = 1000


@dataclass(frozen=True)
class Example:
    word: str
    rival: str
    usual: bool
    features: dict[str, float]
    wrong: bool
    text: str


@dataclass(frozen=True)
class Sample:
    examples: list[Example]
    uses: Counter[str]
    words: int = 0


def corpus_sentences(folder: Path, language: Language) -> list[str]:
    """The same number from each file, shuffled. Learners write short sentences, so those are drawn twice as often."""
    chance, by_file = random.Random(0), []
    for file in sorted(folder.glob("*.xz")):
        with lzma.open(file, "rt", encoding="utf-8") as stream:
            text = stream.read(_CHARS_A_FILE)
        found = {text[a:b]: None for a, b in language.sentences(text) if 6 < b - a < 300 and not text[b - 1].isalnum()}
        by_file.append(sorted(found, key=lambda s: chance.random() / (1 + (len(s.encode()) < _SHORT_BYTES))))
    return [sentence for row in zip(*by_file, strict=False) for sentence in row]


class Gatherer:
    def __init__(self, encoder: Encoder, language: Language, sentences: list[str]) -> None:
        self._encoder, self._language, self._sentences = encoder, language, sentences
        self._confusions = Confusions(language)
        self._chance = random.Random(0)

    def screen_bar(self) -> float:
        uses = [use for sentence in self._sentences[:400] for use in self._confusions.uses(sentence)]
        leads = np.maximum([lead for lead, _ in screen_leads(self._encoder, uses)], -99)
        return round(float(np.quantile(leads, 1 - SCREENED_SHARE[self._language.code])), 2)

    def clean(self, bar: float) -> Sample:
        uses: list[Use] = []
        words = 0
        for sentence in self._sentences:
            uses += self._confusions.uses(sentence)
            words += sum(token.pos is not Pos.PUNCTUATION for token in self._language.tokenize(sentence))
            if len(uses) >= CLEAN_USES[self._language.code]:
                break
        return self._sample(uses, bar, [None] * len(uses), words)

    def swaps(self, bar: float) -> Sample:
        """Right words, each changed to one that learners write for it. No word is taken more than a few times."""
        slips: dict[str, list[str]] = {}
        for written, rivals in self._confusions.rivals.items():
            for rival in rivals:
                slips.setdefault(rival, []).append(written)
        taken: Counter[str] = Counter()
        cases = []
        for sentence in reversed(self._sentences):
            tokens = [t for t in self._language.tokenize(sentence) if t.lemma in slips and taken[t.lemma] < 5]
            if tokens:
                token = self._chance.choice(tokens)
                place = self._language.place(sentence, token.start, token.end)
                for form in place.forms(self._chance.choice(slips[token.lemma]))[:1]:
                    taken[token.lemma] += 1
                    word = self._language.in_script_of(form, sentence)
                    cases.append((sentence[: place.start], word, sentence[place.end :], token.lemma))
            if len(cases) == SWAPS[self._language.code]:
                break
        return self._at_places(cases, bar)

    def named(self, bar: float, *, swapped: bool) -> Sample:
        """Uses of the words of the named sets."""
        cases = []
        for case in make_cases(self._sentences[::-1], self._language, built_in_sets(self._language)[:7]):
            others = [word for word in case.gap.candidates if word != case.answer]
            filled = case.gap.filled(self._chance.choice(others) if swapped else case.answer)
            cases.append((*filled, self._language.fold(case.answer) if swapped else None))
            if len(cases) == (NAMED_SWAPS if swapped else NAMED_USES):
                break
        return self._at_places(cases, bar)

    def essays(self, file: Path, bar: float) -> Sample:
        """The file's odd lines. The even ones are left for reporting."""
        examples, words = [], 0
        for line in file.read_text(encoding="utf-8").splitlines()[::2]:
            essay = json.loads(line)
            words += sum(error["type"] in ("Sv", "Sn", "Svs", "Sadv") for error in essay["errors"])
            starts, uses = {}, []
            for start, end in self._language.sentences(essay["text"]):
                for use in self._confusions.uses(essay["text"][start:end]):
                    starts[use] = start
                    uses.append(use)
            for doubt in doubts(self._encoder, uses, bar):
                start, end = (starts[doubt.use] + at for at in (doubt.use.gap.start, doubt.use.gap.end))
                marked = any(error["start"] < end and start < error["end"] for error in essay["errors"])
                examples.append(_example(doubt, wrong=marked))
        return Sample(examples, Counter(), words)

    def _at_places(self, cases: Sequence[tuple[str, str, str, str | None]], bar: float) -> Sample:
        uses, answers = [], []
        for before, word, after, answer in cases:
            for use in self._confusions.uses(before + word + after):
                if use.gap.start == len(before):
                    uses.append(use)
                    answers.append(answer)
        return self._sample(uses, bar, answers, len(cases))

    def _sample(self, uses: list[Use], bar: float, answers: Sequence[str | None], words: int) -> Sample:
        """Of the swapped words, which have answers, only those that would be put right are kept."""
        answer_of = dict(zip(uses, answers, strict=True))
        examples = [_example(doubt, wrong=bool(answer_of[doubt.use])) for doubt in self._doubts(uses, bar)
                    if answer_of[doubt.use] in (None, doubt.use.lemmas[doubt.rivals[0][0]])]
        return Sample(examples, Counter(use.lemmas[0] for use in uses), words)

    def _doubts(self, uses: list[Use], bar: float) -> Iterator[Doubt]:
        for first in range(0, len(uses), _BATCH):
            yield from doubts(self._encoder, uses[first : first + _BATCH], bar)


def _example(doubt: Doubt, *, wrong: bool) -> Example:
    use, rival = doubt.use, doubt.use.lemmas[doubt.rivals[0][0]]
    gap = use.gap
    shown = f"{gap.text[max(0, gap.start - 30) : gap.start]}[{gap.candidates[0]}]{gap.text[gap.end : gap.end + 30]}"
    return Example(use.lemmas[0], rival, rival in use.usual, doubt.features, wrong, shown)
