"""`wordfit eval suggest`."""

import argparse
from collections.abc import Iterable

from wordfit.cli.batch import status
from wordfit.cli.options import Commands, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable
from wordfit.cli.suggest import add_reader
from wordfit.evaluation.suggest import GOLD_KINDS, SuggestReport, evaluate_suggest
from wordfit.tasks.suggest import Request

_SHOWN = (
    *("P@1", "MAP@3", "MAP@5", "MAP@10", "Potential@3", "Potential@5", "Potential@10"),
    *("Acc@1@top1", "Acc@2@top1", "Acc@3@top1", "best", "best-mode", "oot", "oot-mode"),
)


def register(commands: Commands) -> None:
    parser = commands.add_parser("suggest", help="scores against gold substitutes, ours or anyone's")
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="gold: JSON Lines, TSAR or MLSP TSV, or SemEval .gold and .xml",
    )
    parser.add_argument(
        "--predictions", action="append", default=[], metavar="FILE", help="score these; may be given again"
    )
    parser.add_argument("--gold", choices=GOLD_KINDS, help="what the gold words are (default: detected)")
    add_methods(parser)
    parser.set_defaults(run=run)


def add_methods(parser: argparse.ArgumentParser) -> None:
    """The options of `suggest`, for several methods at once."""
    parser.add_argument(
        "--method", action="extend", type=_names, default=[], metavar="NAME", help="may be given again"
    )
    parser.add_argument("--simpler", action="store_true", help="prefer easier words")
    add_reader(parser)
    add_shared(parser)


def request_of(options: argparse.Namespace) -> Request:
    return Request(
        simpler=options.simpler, level=options.level, vocabulary=options.vocabulary, lexicon=options.lexicon
    )


def run(options: argparse.Namespace) -> int:
    report = evaluate_suggest(
        make_wordfit(options),
        options.files,
        methods=options.method,
        predictions=options.predictions,
        request=request_of(options),
        gold=options.gold,
        progress=True,
    )
    (print_json if options.json else show)(report)
    return status(report.failures)


def show(report: SuggestReport) -> None:
    for file in dict.fromkeys(result.file for result in report.results):
        results = [result for result in report.results if result.file == file]
        print(printable(f"{file}: {results[0].cases:,} cases. In %, with 95% intervals."))
        rows: list[list[object]] = [["", *(result.system for result in results)]]
        rows += [[name, *(r.scores[name] for r in results)] for name in _SHOWN if name in results[0].scores]
        rows.append(["Unanswered", *(result.unanswered for result in results)])
        print_table(rows, "<" + ">" * len(results))
        print_notes([*(test for test in report.tests if test.file == file), *(r.signature for r in results)])


def print_notes(notes: Iterable[object]) -> None:
    print(*(printable(str(note)) for note in notes), "", sep="\n")


def _names(given: str) -> list[str]:
    return [name.strip() for name in given.split(",")]
