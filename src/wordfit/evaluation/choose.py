"""Accuracy of `choose`, by set and by file, beside the most-frequent-word baseline."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from wordfit._version import __version__
from wordfit.errors import InputError
from wordfit.evaluation.gaps import Case, read_cases
from wordfit.evaluation.statistics import PairedTest, Share
from wordfit.files.text import Source, display_name
from wordfit.progress import progress_bar
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure, chunks

ALL = "All"
BASELINE = "frequency"
LEVEL = 0.05
_CHUNK = 128


@dataclass(frozen=True, slots=True)
class Outcome:
    """Which methods got one case right."""

    file: str
    set: str
    right: Mapping[str, bool]


@dataclass(frozen=True, slots=True)
class Cell:
    file: str
    set: str
    cases: int
    accuracy: Mapping[str, Share]


@dataclass(frozen=True, slots=True)
class ChoiceReport:
    methods: tuple[str, ...]
    cells: tuple[Cell, ...]
    """Each set in each file, then the file's `All`; with several files, the pooled `All` last."""
    signatures: tuple[str, ...]
    failures: tuple[Failure, ...]
    tests: tuple[PairedTest, ...]

    def leads(self, file: str, method: str) -> bool:
        """Whether a method is significantly better than each of the others."""
        tests = [test for test in self.tests if test.file == file and method in (test.first, test.second)]
        won = (
            test.p < LEVEL and (test.only_first > test.only_second) == (test.first == method)
            for test in tests
        )
        return bool(tests) and all(won)


def evaluate_choose(
    fit: WordFit,
    files: Sequence[Source],
    *,
    methods: Sequence[str] = (),
    sets: Sequence[str] = (),
    progress: bool = False,
) -> ChoiceReport:
    """Measure `methods`, or the default one, on gap files or on plain text."""
    asked: list[str | None] = [*dict.fromkeys([*methods, BASELINE])] if methods else [None, BASELINE]
    outcomes: list[Outcome] = []
    failures: list[Failure] = []
    signatures: dict[str, None] = {}
    with progress_bar("Measuring", unit=" gaps", show=progress) as bar:
        for file in files:
            name, before = display_name(file), len(outcomes)
            for chunk in chunks(read_cases(fit, file, sets), _CHUNK):
                failures += [
                    Failure(f"{name}:{row.id}", row.error) for row in chunk if isinstance(row, Failure)
                ]
                cases = [case for case in chunk if isinstance(case, Case)]
                outcomes += _outcomes(fit, name, cases, asked)
                signatures |= _signatures(fit, cases, asked)
                bar.update(len(chunk))
            if len(outcomes) == before:
                why = (
                    f"{failures[-1].id}: {failures[-1].error}" if failures else "no word of the sets is in it"
                )
                raise InputError(f"{name} gives no test cases; {why}")
    names = tuple(method or "default" for method in asked)
    cells = _cells(outcomes, names)
    tests = [
        _test(outcomes, cell.file, *pair)
        for cell in cells
        if cell.set == ALL
        for pair in combinations(names, 2)
    ]
    return ChoiceReport(names, cells, tuple(signatures), tuple(failures), tuple(tests))


def _test(outcomes: list[Outcome], file: str, first: str, second: str) -> PairedTest:
    rights = [outcome.right for outcome in outcomes if file in (outcome.file, ALL)]
    return PairedTest.of(file, first, second, [r[first] for r in rights], [r[second] for r in rights])


def _outcomes(fit: WordFit, file: str, cases: list[Case], asked: list[str | None]) -> list[Outcome]:
    """A gap that a method cannot answer counts as wrong."""
    gaps = [(None, case.gap) for case in cases]
    best = {
        method or "default": [
            None if isinstance(c, Failure) else c.best
            for c in fit.chooser.answer(gaps, method, explain=False)
        ]
        for method in asked
    }
    return [
        Outcome(file, case.set, {method: words[i] == case.answer for method, words in best.items()})
        for i, case in enumerate(cases)
    ]


def _signatures(fit: WordFit, cases: list[Case], asked: list[str | None]) -> dict[str, None]:
    return dict.fromkeys(
        f"wordfit:{__version__}|lang:{language.code}|method:{method.name}|{method.signature}"
        for language in dict.fromkeys(case.gap.language for case in cases)
        for method in (fit.chooser.method(language, name) for name in asked)
    )


def _cells(outcomes: list[Outcome], methods: Sequence[str]) -> tuple[Cell, ...]:
    files = list(dict.fromkeys(outcome.file for outcome in outcomes))
    groups: defaultdict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        for file in (outcome.file, ALL) if len(files) > 1 else files:
            groups[file, outcome.set].append(outcome)
            groups[file, ALL].append(outcome)
    order = sorted(groups, key=lambda key: ([*files, ALL].index(key[0]), key[1] == ALL, key[1]))
    return tuple(
        Cell(*key, len(group), {m: Share.of(sum(o.right[m] for o in group), len(group)) for m in methods})
        for key, group in ((key, groups[key]) for key in order)
    )
