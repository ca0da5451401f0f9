"""`wordfit eval check`."""

import argparse

from wordfit.cli.batch import status
from wordfit.cli.check import add_settings, settle
from wordfit.cli.documents import add_config
from wordfit.cli.options import Commands, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable
from wordfit.evaluation.check import FALSE_ALARMS, CheckReport, Figure, Marker, evaluate_check


def register(commands: Commands) -> None:
    parser = commands.add_parser("check", help="false alarms on right text, and errors found")
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="plain text that is right, gap files, or essays with marked errors",
    )
    add_config(parser)
    add_settings(parser)
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    settle(options)
    marker = Marker(make_wordfit(options), options.ignore, options.thresholds or {})
    report = evaluate_check(marker, options.files, progress=True)
    (print_json if options.json else show)(report)
    return status(report.failures)


def show(report: CheckReport) -> None:
    print_table([("File", "Measure", "Count", "Rate", "95% interval"), *map(_row, report.figures)], "<<>>>")
    print("", *map(printable, report.signatures), sep="\n")


def _row(figure: Figure) -> tuple[str, ...]:
    share = figure.share
    if figure.measure == FALSE_ALARMS:
        rate = f"{1000 * share.value:.2f} per 1,000 words", f"{1000 * share.low:.2f}-{1000 * share.high:.2f}"
    else:
        rate = f"{share.value:.1%}", f"{100 * share.low:.1f}-{100 * share.high:.1f}"
    return (
        figure.file,
        figure.measure,
        f"{share.hits:,}/{share.total:,}",
        *(rate if share.total else ("-", "-")),
    )
