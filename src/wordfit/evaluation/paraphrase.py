"""Kajiwara and Yamamoto's evaluation: their test sentences (section 4.1), and their Figures 2 to 6."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from wordfit.errors import InputError
from wordfit.evaluation.statistics import PairedTest, Share
from wordfit.evaluation.suggest import evaluate_suggest
from wordfit.files.text import Source
from wordfit.languages import Pos
from wordfit.methods.paraphrasing import COMPARED
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure
from wordfit.tasks.suggest import Request

if TYPE_CHECKING:
    from wordfit.corpus.index import Index

SENTENCES, LENGTH, MAX_SENTENCES = 200, 7, 10_000


@dataclass(frozen=True, slots=True)
class PickedTarget:
    """A row for `suggest --input`."""

    id: str
    lang: str
    text: str
    start: int
    end: int
    count: int


@dataclass(frozen=True, slots=True)
class Figures:
    """One method's acceptable answers, according to one gold file or one rater."""

    judge: str
    method: str
    first: Share
    top_ten: Share
    by_rank: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ParaphraseReport:
    figures: tuple[Figures, ...]
    signatures: tuple[str, ...]
    failures: tuple[Failure, ...]
    tests: tuple[PairedTest, ...] = ()
    kappa: float | None = None
    """Fleiss's, over the rows that every rater filled in, with a category for each rank and one for none."""


def pick_targets(index: "Index", sentences: int = SENTENCES, length: int = LENGTH) -> list[PickedTarget]:
    """The commonest n-grams that run from a noun to a verb in its base form. Each later noun is a target."""
    from wordfit.corpus.frequent import most_frequent

    if not 1 <= sentences <= MAX_SENTENCES:
        raise InputError(f"the number of sentences must be from 1 to {MAX_SENTENCES:,}")
    if not 3 <= length <= index.depth:
        raise InputError(f"{index.path} has n-grams of up to {index.depth} words; give --length, from 3 to that")

    @cache
    def is_noun(word: str) -> bool:
        return index.parts_of_speech([word]) == [Pos.NOUN]

    @cache
    def is_base_verb(word: str) -> bool:
        return index.parts_of_speech([word]) == [Pos.VERB] and index.lemmas([word], predicates=True) == [word]

    def accept(words: Sequence[str]) -> bool:
        return is_base_verb(words[-1]) and any(map(is_noun, words[1:]))

    targets = []
    for rank, (words, count) in enumerate(most_frequent(index, length, sentences, opens=is_noun, accept=accept), 1):
        text = _as_written(index, words)
        for place, (word, start) in enumerate(zip(words, _starts(index.language.fold(text), words), strict=True)):
            if place and is_noun(word):
                name = f"{index.language.code}-{rank}-{place + 1}"
                targets.append(PickedTarget(name, index.language.code, text, start, start + len(word), count))
    if not targets:
        raise InputError(f"no {length}-gram that {index.path} repeats runs from a noun to a verb; use more text")
    return targets


def evaluate_paraphrase(
    fit: WordFit,
    files: Sequence[Source],
    *,
    methods: Sequence[str] = (),
    request: Request | None = None,
    progress: bool = False,
) -> ParaphraseReport:
    """The figures from gold files, for `methods` or else for the paper's three."""
    report = evaluate_suggest(fit, files, methods=methods or COMPARED, request=request, progress=progress)
    figures = (
        Figures(
            result.file,
            result.system,
            Share.of(result.by_rank[0], result.cases),
            Share.of(round(result.scores["Potential@10"].value * result.cases), result.cases),
            result.by_rank,
        )
        for result in report.results
    )
    signatures = dict.fromkeys(result.signature for result in report.results)
    return ParaphraseReport(tuple(figures), tuple(signatures), report.failures, report.tests)


def _as_written(index: "Index", words: Sequence[str]) -> str:
    """In the corpus's own script and capitals, if it has the text."""
    for example in index.examples(words):
        text = index.language.separator.join(example.text[example.start : example.end].split())
        if "".join(index.language.fold(text).split()) == "".join(words):
            return text
    return index.language.separator.join(words)


def _starts(folded: str, words: Sequence[str]) -> Iterator[int]:
    end = 0
    for word in words:
        start = folded.find(word, end)
        yield start
        end = start + len(word)
