"""Kajiwara and Yamamoto's evaluation: their test sentences (section 4.1), and their Figures 2 to 6."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from wordfit.errors import InputError
from wordfit.evaluation.statistics import PairedTest, Share
from wordfit.evaluation.suggest import evaluate_suggest
from wordfit.files.text import Source
from wordfit.languages import Pos, Token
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
        raise InputError(
            f"{index.path} has n-grams of up to {index.depth} words; give --length, from 3 to that"
        )

    @cache
    def part(word: str) -> Pos:
        return index.parts_of_speech([word])[0]

    @cache
    def nouns(words: tuple[str, ...]) -> tuple[str, list[Token]]:
        """The text and its targets, if it is a test sentence. The words' usual parts rule most out at once."""
        if part(words[-1]) is not Pos.VERB:
            return "", []
        text, tokens = _in_context(index, words)
        ends = [token.pos for token in tokens[:1] + tokens[-1:]]
        fits = ends == [Pos.NOUN, Pos.VERB] and tokens[-1].lemma == tokens[-1].key
        return text, [token for token in tokens[1:] if fits and token.pos is Pos.NOUN]

    found = most_frequent(
        index,
        length,
        sentences,
        opens=lambda word: part(word) is Pos.NOUN,
        accept=lambda words: bool(nouns(words)[1]),
    )
    code, targets = index.language.code, []
    for rank, (words, count) in enumerate(found, 1):
        text, tokens = nouns(words)
        for number, token in enumerate(tokens, 1):
            targets.append(PickedTarget(f"{code}-{rank}-{number}", code, text, token.start, token.end, count))
    if not targets:
        raise InputError(
            f"no {length}-gram that {index.path} repeats runs from a noun to a verb; use more text"
        )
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


def _in_context(index: "Index", words: Sequence[str]) -> tuple[str, list[Token]]:
    """An n-gram as the corpus writes it, analysed within one of its sentences if the index has any."""
    from wordfit.corpus.index import Example

    joined = index.language.separator.join(words)
    example = next(iter(index.examples(words)), Example(joined, 0, len(joined)))
    text, start, end = example.text, example.start, example.end
    inside = (token for token in index.language.tokenize(text) if start <= token.start and token.end <= end)
    return text[start:end], [
        token._replace(start=token.start - start, end=token.end - start) for token in inside
    ]
