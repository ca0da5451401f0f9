"""`wordfit eval paraphrase`."""

import argparse

from wordfit.cli.batch import status
from wordfit.cli.eval_suggest import add_methods, print_notes, request_of
from wordfit.cli.options import Commands, add_reading, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable, say
from wordfit.evaluation.paraphrase import (
    LENGTH,
    SENTENCES,
    ParaphraseReport,
    evaluate_paraphrase,
    pick_targets,
)
from wordfit.evaluation.plot import write_plot
from wordfit.evaluation.sheets import key_path, read_ratings, write_sheet
from wordfit.tasks.lookup import index_for


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "paraphrase", help="Kajiwara and Yamamoto's evaluation, by gold files or by raters"
    )
    steps = parser.add_subparsers(required=True, metavar="STEP")

    sentences = steps.add_parser(
        "sentences", help="pick the paper's test sentences from an index, as JSON Lines"
    )
    sentences.add_argument(
        "--top", type=int, default=SENTENCES, metavar="N", help="how many (default: %(default)s)"
    )
    sentences.add_argument(
        "--length", type=int, default=LENGTH, metavar="N", help="in words (default: %(default)s)"
    )
    add_shared(sentences)
    sentences.set_defaults(run=run_sentences)

    gold = steps.add_parser("gold", help="acceptable answers by rank, according to gold files")
    gold.add_argument("files", nargs="+", metavar="FILE", help="as for `wordfit eval suggest`")
    add_methods(gold)
    gold.set_defaults(run=run_gold)

    sheet = steps.add_parser("sheet", help="write a shuffled, blind sheet for raters, and its key")
    sheet.add_argument("files", nargs="+", metavar="FILE", help="sentences with targets")
    sheet.add_argument(
        "--out", required=True, metavar="FILE.csv", help="the key goes beside it, as FILE.key.json"
    )
    sheet.add_argument("--seed", type=int, default=0, metavar="N", help="for the shuffle")
    add_methods(sheet)
    sheet.set_defaults(run=run_sheet)

    ratings = steps.add_parser("ratings", help="acceptable answers by rank, and kappa, from filled sheets")
    ratings.add_argument("files", nargs="+", metavar="SHEET", help="one for each rater")
    ratings.add_argument("--key", required=True, metavar="FILE.key.json", help="written with the sheet")
    add_reading(ratings)
    ratings.set_defaults(run=run_ratings)

    for step in (gold, ratings):
        step.add_argument("--plot", type=_plot_name, metavar="FILE.svg", help="draw the figures as well")


def run_sentences(options: argparse.Namespace) -> int:
    index = index_for(make_wordfit(options).resources, "", None, "eval paraphrase")
    for target in pick_targets(index, options.top, options.length):
        print_json(target)
    return 0


def run_gold(options: argparse.Namespace) -> int:
    report = evaluate_paraphrase(
        make_wordfit(options),
        options.files,
        methods=options.method,
        request=request_of(options),
        progress=True,
    )
    return _present(report, options)


def run_sheet(options: argparse.Namespace) -> int:
    failures = write_sheet(
        make_wordfit(options),
        options.files,
        options.out,
        methods=options.method,
        request=request_of(options),
        seed=options.seed,
        progress=True,
    )
    if not failures:
        say(f"give each rater a copy of {options.out}, and keep {key_path(options.out)} from them")
    return status(failures)


def run_ratings(options: argparse.Namespace) -> int:
    return _present(read_ratings(options.key, options.files, options.encoding), options)


def show(report: ParaphraseReport) -> None:
    for judge in dict.fromkeys(figures.judge for figures in report.figures):
        own = [figures for figures in report.figures if figures.judge == judge]
        ranks = range(1, len(own[0].by_rank) + 1)
        rows = [[f.method, f.first.total, f.first, f.top_ten, *f.by_rank] for f in own]
        print(printable(f"{judge}: acceptable answers, in % with 95% intervals, and counted by rank"))
        print_table([["", "targets", "at rank 1", "in the top 10", *ranks], *rows], "<>>>" + ">" * len(ranks))
        print_notes(test for test in report.tests if test.file == judge)
    agreement = [] if report.kappa is None else [f"Fleiss's kappa: {report.kappa:.2f}"]
    print_notes([*agreement, *report.signatures])


def _present(report: ParaphraseReport, options: argparse.Namespace) -> int:
    (print_json if options.json else show)(report)
    if options.plot:
        write_plot(report.figures, options.plot)
    return status(report.failures)


def _plot_name(name: str) -> str:
    """A wrong name is refused before the work is done."""
    if not name.lower().endswith(".svg"):
        raise argparse.ArgumentTypeError("give a name that ends in .svg")
    return name
