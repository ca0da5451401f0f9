"""`wordfit eval choose`."""

import argparse

from wordfit.cli.options import Commands, add_sets_file, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, say
from wordfit.evaluation.choose import ChoiceReport, evaluate_choose


def register(commands: Commands) -> None:
    parser = commands.add_parser("choose", help="accuracy on gap files, or on gaps made from plain text")
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="gap files with an answer column, or plain text"
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME", help="make gaps for this set only"
    )
    add_sets_file(parser)
    parser.add_argument("--method", action="append", default=[], metavar="NAME", help="may be given again")
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    methods = [name for given in options.method for name in given.split(",")]
    report = evaluate_choose(
        make_wordfit(options), options.files, methods=methods, sets=options.set, progress=True
    )
    (print_json if options.json else show)(report)
    if report.failures:
        first = report.failures[0]
        say(f"left out {len(report.failures)} bad row(s); the first is {first.id}: {first.error}")
    return 2 if report.failures else 0


def show(report: ChoiceReport) -> None:
    rows = [["File", "Set", "Cases", *(f"{method} % (95% CI)" for method in report.methods)]]
    for cell in report.cells:
        shares = (cell.accuracy[method] for method in report.methods)
        rows.append([cell.file, cell.set, str(cell.cases), *map(str, shares)])
    print_table(rows, "<<>" + ">" * len(report.methods))
    print(*report.signatures, sep="\n")
