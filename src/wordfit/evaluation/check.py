"""How often `check` cries wolf on right text, and how much it finds in swapped words and in learners' essays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from wordfit._version import __version__
from wordfit.errors import InputError
from wordfit.evaluation.statistics import Share
from wordfit.evaluation.trials import Mark, Trial, read_trials
from wordfit.files.text import Source, display_name
from wordfit.languages import Edit, Language, Pos, apply_edits
from wordfit.progress import progress_bar
from wordfit.tasks import batch
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure
from wordfit.tasks.findings import Finding
from wordfit.tasks.thresholds import Thresholds

FALSE_ALARMS = "false alarms"
RIGHT_USES = "right uses flagged"
SWAPS = "swaps found and corrected"
ON_ERROR = "findings on a marked error"
FOUND = "wrong words found"
CORRECTED = "wrong words found and corrected"

_TEXTS_AT_ONCE = 64
_BREAK = "\n\n"

Fix = tuple[Edit, ...]
"""What a finding's best candidate would do to a trial's text. The word's own edit is the last."""

Outcome = tuple[str, int, int]
"""A measure, and so many hits out of so many."""


@dataclass(frozen=True, slots=True)
class Figure:
    file: str
    lang: str
    measure: str
    share: Share
    """False alarms are a share of all words."""


@dataclass(frozen=True, slots=True)
class CheckReport:
    figures: tuple[Figure, ...]
    signatures: tuple[str, ...]
    failures: tuple[Failure, ...]


@dataclass(frozen=True, slots=True)
class Marker:
    """Runs `check` with one choice of settings, and marks its findings."""

    fit: WordFit
    ignore: Sequence[str] = ()
    thresholds: Thresholds = field(default_factory=dict)

    def outcomes(self, language: Language, trials: Sequence[Trial]) -> list[list[Outcome]]:
        """The texts are checked as the paragraphs of one document, which keeps the cores busy."""
        text = _BREAK.join(trial.text for trial in trials)
        findings = self.fit.check(text, lang=language.code, ignore=self.ignore, thresholds=self.thresholds)
        starts = accumulate((len(trial.text) + len(_BREAK) for trial in trials), initial=0)
        return [
            list(
                _outcomes(trial, [_fix(one, at) for one in findings if 0 <= one.start - at < len(trial.text)])
            )
            for trial, at in zip(trials, starts, strict=False)
        ]


def evaluate_check(marker: Marker, files: Sequence[Source], *, progress: bool = False) -> CheckReport:
    """Measure on plain text that is right, on gap files, and on essays with marked errors."""
    totals: dict[tuple[str, Language, str], list[int]] = {}
    failures: list[Failure] = []
    for file in files:
        name, read = display_name(file), list(read_trials(marker.fit, file))
        failures += [Failure(f"{name}:{row.id}", row.error) for row in read if isinstance(row, Failure)]
        trials = [trial for trial in read if isinstance(trial, Trial)]
        if not trials:
            why = f"{failures[-1].id}: {failures[-1].error}" if read else "it is empty"
            raise InputError(f"{name} gives nothing to measure; {why}")
        with progress_bar(name, unit=" texts", total=len(trials), show=progress) as bar:
            for chunk in batch.chunks(trials, _TEXTS_AT_ONCE):
                marked = batch.by_group(chunk, lambda trial: trial.language, marker.outcomes)
                for trial, outcomes in zip(chunk, marked, strict=True):
                    for measure, hits, cases in outcomes:
                        total = totals.setdefault((name, trial.language, measure), [0, 0])
                        total[:] = total[0] + hits, total[1] + cases
                bar.update(len(chunk))
    figures = (Figure(name, lang.code, measure, Share.of(*n)) for (name, lang, measure), n in totals.items())
    signatures = dict.fromkeys(_signature(marker, language) for _, language, _ in totals)
    return CheckReport(tuple(figures), tuple(signatures), tuple(failures))


def _fix(finding: Finding, at: int) -> Fix:
    best = finding.candidates[0]
    edits = best.edits or (Edit(finding.start, finding.end, best.word),)
    return tuple(Edit(edit.start - at, edit.end - at, edit.text) for edit in edits)


def _outcomes(trial: Trial, fixes: list[Fix]) -> Iterator[Outcome]:
    language, text = trial.language, trial.text

    def fixes_at(mark: Mark) -> list[Fix]:
        return [fix for fix in fixes if fix[-1].start < mark.end and mark.start < fix[-1].end]

    def is_corrected(mark: Mark) -> bool:
        right = apply_edits(text, language.fill(text, mark.start, mark.end, mark.answer or ""))
        return any(language.fold(apply_edits(text, fix)) == language.fold(right) for fix in fixes_at(mark))

    words = [mark for mark in trial.marks if mark.is_word_choice]
    found, corrected = sum(bool(fixes_at(mark)) for mark in words), sum(map(is_corrected, words))
    if trial.kind == "clean":
        yield FALSE_ALARMS, len(fixes), sum(t.pos is not Pos.PUNCTUATION for t in language.tokenize(text))
    if trial.kind in ("clean", "right use"):
        yield RIGHT_USES, found, len(words)
    elif trial.kind == "swap":
        yield SWAPS, corrected, len(words)
    else:
        yield ON_ERROR, len({fix for mark in trial.marks for fix in fixes_at(mark)}), len(fixes)
        yield FOUND, found, len(words)
        yield CORRECTED, corrected, len(words)


def _signature(marker: Marker, language: Language) -> str:
    encoder = marker.fit.resources.encoders[language]
    return (
        f"wordfit:{__version__}|lang:{language.code}|model:{encoder.name}|path:{'fp32' if encoder.exact else 'int8'}"
        f"|sets:{len(marker.fit.resources.sets)}|ignore:{len(marker.ignore)}"
        f"|thresholds:{len(marker.thresholds.get(language.code, ()))}"
    )
