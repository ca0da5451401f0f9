"""How well the methods of `suggest`, or someone else's predictions, match gold substitutes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from wordfit._version import __version__
from wordfit.errors import InputError
from wordfit.evaluation.statistics import Mean, PairedTest
from wordfit.evaluation.substitute_files import Answer, Case, Predictions, read_gold
from wordfit.evaluation.substitute_scores import DEPTH, gold_is_lemmas, ranked_words, scores
from wordfit.files.text import Source
from wordfit.languages import get_language
from wordfit.progress import progress_bar
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure
from wordfit.tasks.suggest import METHODS, Request

GOLD_KINDS = ("forms", "lemmas")


@dataclass(frozen=True, slots=True)
class Result:
    """One system on one file. A case with no answer counts as wrong."""

    file: str
    system: str
    cases: int
    unanswered: int
    scores: Mapping[str, Mean]
    by_rank: tuple[int, ...]
    """How many cases have a gold word at each rank from 1 to 10."""
    signature: str


@dataclass(frozen=True, slots=True)
class SuggestReport:
    results: tuple[Result, ...]
    tests: tuple[PairedTest, ...]
    """Of P@1, for each pair of systems on each file."""
    failures: tuple[Failure, ...]
    """The rows that could not be read, and were left out."""


@dataclass(frozen=True, slots=True)
class Run:
    """One system's answers to a file's cases."""

    system: str
    answers: Sequence[Answer]
    settings: str


def evaluate_suggest(
    fit: WordFit,
    files: Sequence[Source],
    *,
    methods: Sequence[str] = (),
    predictions: Sequence[Source] = (),
    request: Request | None = None,
    gold: str | None = None,
    progress: bool = False,
) -> SuggestReport:
    """Score `methods` and files of `predictions`; with neither, the default method.

    `request` holds the other options of `suggest`. `gold` says whether the gold words are inflected `forms` or
    `lemmas`; by default it is whichever the answers match more often.
    """
    if gold not in (None, *GOLD_KINDS):
        raise InputError(f"gold must be {' or '.join(GOLD_KINDS)}")
    names = dict.fromkeys(methods or (() if predictions else METHODS[:1]))
    requests = [replace(request or Request(), method=name, top=DEPTH) for name in names]
    others = {name: Predictions(source, fit.encoding) for name, source in short_names(predictions).items()}
    failures = [failure for name, other in others.items() for failure in located(name, other.failures)]
    results: list[Result] = []
    tests: list[PairedTest] = []
    for file, rows in read_gold(files, fit.encoding).items():
        failures += located(file, rows)
        cases = [row for row in rows if isinstance(row, Case)]
        runs = [_looked_up(name, other, cases, file) for name, other in others.items()]
        runs += [run_method(fit, cases, asked, progress) for asked in requests]
        answered = [pair for run in runs for pair in zip(cases, run.answers, strict=True)]
        lemmas = gold == "lemmas" if gold else gold_is_lemmas(answered)
        right = {}
        for run in runs:
            result, right[run.system] = _scored(file, cases, run, lemmas)
            results.append(result)
        tests += [PairedTest.of(file, a, b, right[a], right[b]) for a, b in combinations(right, 2)]
    return SuggestReport(tuple(results), tuple(tests), tuple(failures))


def short_names(sources: Sequence[Source]) -> dict[str, Source]:
    """Files by name, with their folders only if two share one."""
    named = {Path(source).name: source for source in sources}
    return named if len(named) == len(sources) else {str(source): source for source in sources}


def located(file: str, rows: Sequence[object]) -> Iterator[Failure]:
    """The failures among a file's rows, with the file's name in their ids."""
    return (Failure(f"{file}:{row.id}", row.error) for row in rows if isinstance(row, Failure))


def run_method(fit: WordFit, cases: Sequence[Case], request: Request, progress: bool = False) -> Run:
    name = request.method or METHODS[0]
    answers, languages, errors = [], set(), []
    with progress_bar(name, unit=" targets", total=len(cases), show=progress) as bar:
        for found in fit.suggester.suggest_many((case.question for case in cases), request):
            bar.update()
            if isinstance(found, Failure):
                answers.append(Answer())
                errors.append(f"row {found.id}: {found.error}")
            else:
                answers.append(
                    Answer([c.word for c in found.candidates], [c.lemma for c in found.candidates])
                )
                languages.add(found.lang)
    if not languages:
        raise InputError(f"{name} answered no case; {errors[0]}")
    settings = [f"method:{name}", f"simpler:{'yes' if request.simpler else 'no'}"]
    for option in ("level", "vocabulary", "lexicon"):
        if value := getattr(request, option):
            settings.append(f"{option}:{Path(value).name}")
    for code in sorted(languages):
        settings += [f"lang:{code}", fit.suggester.method(get_language(code), name).signature]
    return Run(name, answers, "|".join(settings))


def _looked_up(name: str, predictions: Predictions, cases: Sequence[Case], file: str) -> Run:
    answers = [predictions.answer(case) for case in cases]
    if not any(answers):
        raise InputError(f"{name} answers no case of {file}; their ids, or sentences, must match")
    return Run(name, [answer or Answer() for answer in answers], f"predictions:{name}")


def _scored(file: str, cases: Sequence[Case], run: Run, lemmas: bool) -> tuple[Result, list[bool]]:
    """The result, and whether each case's first answer is right."""
    values: defaultdict[str, list[float]] = defaultdict(list)
    by_rank, unanswered = [0] * DEPTH, 0
    for case, answer in zip(cases, run.answers, strict=True):
        words = ranked_words(case, answer, lemmas)
        unanswered += not words
        for rank, word in enumerate(words):
            by_rank[rank] += word in case.gold
        for measure, value in scores(case, words, answer.guesses).items():
            values[measure].append(value)
    means = {measure: Mean.of(found) for measure, found in values.items()}
    signature = f"wordfit:{__version__}|gold:{GOLD_KINDS[lemmas]}|{run.settings}"
    result = Result(file, run.system, len(cases), unanswered, means, tuple(by_rank), signature)
    return result, [value > 0 for value in values["P@1"]]
