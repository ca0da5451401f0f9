"""`wordfit eval choose`."""

import argparse
import re
from pathlib import Path

from wordfit.cli.batch import status
from wordfit.cli.options import Commands, add_sets_file, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable
from wordfit.evaluation.choose import ALL, LEVEL, ChoiceReport, evaluate_choose

_MARKUP = re.compile(r"[\\|*_`<>\[\]&]")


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
    parser.add_argument("--markdown", action="store_true", help="write the table as Markdown")
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    methods = [name for given in options.method for name in given.split(",")]
    report = evaluate_choose(
        make_wordfit(options), options.files, methods=methods, sets=options.set, progress=True
    )
    (print_json if options.json else show_markdown if options.markdown else show)(report)
    return status(report.failures)


def show(report: ChoiceReport) -> None:
    rows = table(report)
    print_table(rows, "<" + ">" * (len(rows[0]) - 1))
    print("", *map(printable, _notes(report)), sep="\n")


def show_markdown(report: ChoiceReport) -> None:
    files, methods, *rows = table(report)
    heading, file = [], ""
    for name, method in zip(files, methods, strict=True):
        heading.append(f"{file}: {method}" if (file := name or file) else method)
    lines = [[_MARKUP.sub(r"\\\g<0>", printable(cell)) for cell in row] for row in (heading, *rows)]
    lines.insert(1, ["---", *["---:"] * (len(heading) - 1)])
    print(*(f"| {' | '.join(line)} |" for line in lines), sep="\n")
    print("", *("- " + _MARKUP.sub(r"\\\g<0>", printable(note)) for note in _notes(report)), sep="\n")


def table(report: ChoiceReport) -> list[list[str]]:
    """Yu, Chien and Chen's Table 1: sets down, and files and methods across, under two rows of headings."""
    cells = {(cell.set, cell.file): cell for cell in report.cells}
    columns = [
        (file, method) for file in dict.fromkeys(c.file for c in report.cells) for method in report.methods
    ]

    def accuracy(name: str, file: str, method: str) -> str:
        if (name, file) not in cells:
            return "-"
        star = "*" if name == ALL and report.leads(file, method) else ""
        return f"{100 * cells[name, file].accuracy[method].value:.1f}{star}"

    first = report.methods[0]
    folders = {Path(file).parent for file, _ in columns if file != ALL}
    return [
        [
            "",
            *(
                (file if len(folders) > 1 else Path(file).name) * (method == first)
                for file, method in columns
            ),
        ],
        ["Near-synonym set", *(method for _, method in columns)],
        *(
            [name if name != ALL else "Average", *(accuracy(name, *column) for column in columns)]
            for name in sorted({cell.set for cell in report.cells}, key=lambda name: (name == ALL, name))
        ),
        [
            "Number of test cases",
            *(f"{cells[ALL, file].cases:,}" * (method == first) for file, method in columns),
        ],
    ]


def _notes(report: ChoiceReport) -> list[str]:
    pooled = report.cells[-1]
    return [
        f"In %, with averages weighted by cases. * Beats every other method (exact binomial test, p < {LEVEL}).",
        *(f"{method}, 95% interval: {share}" for method, share in pooled.accuracy.items()),
        *(str(test) for test in report.tests if test.file == pooled.file),
        *report.signatures,
    ]
