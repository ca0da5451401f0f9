"""`wordfit compare`."""

import argparse

from wordfit.cli.options import Commands, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable
from wordfit.cli.search import marked
from wordfit.tasks.compare import Collocate, Comparison

_UNSEEN = "It never occurs in this corpus."


def register(commands: Commands) -> None:
    parser = commands.add_parser("compare", help="show how the use of two to five words differs")
    parser.add_argument("candidates", nargs="+", metavar="WORD", help="words in their dictionary forms")
    parser.add_argument(
        "--top", type=int, default=5, metavar="N", help="collocates for each word in each group (default: 5)"
    )
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    comparison = make_wordfit(options).compare(options.candidates, top=options.top)
    (print_json if options.json else show)(comparison)
    return 0


def show(comparison: Comparison) -> None:
    words = [word.word for word in comparison.words]
    rows = [
        (
            w.word,
            f"{w.count:,}",
            f"{w.per_million:,.1f}",
            w.level or "-",
            marked(w.example) if w.count else _UNSEEN,
        )
        for w in comparison.words
    ]
    print_table([("word", "count", "per million", "level", ""), *rows], "<>><<")
    for group in comparison.groups:
        lists = zip([*words, "shared"], [*group.typical, group.shared], strict=True)
        table = [
            ["" if rank else owner, *_cells(collocate)]
            for owner, collocates in lists
            for rank, collocate in enumerate(collocates)
        ]
        print(f"\n{printable(group.title)}")
        print_table([["", "", *words, ""], *table], "<<" + ">" * len(words) + "<")
    if comparison.groups:
        sampled = "" if comparison.exact else " The counts of other words are estimated from a sample."
        print(f"\nEach cell is a count, with its logDice.{sampled}")


def _cells(collocate: Collocate) -> list[str]:
    pairs = zip(collocate.counts, collocate.scores, strict=True)
    figures = (f"{count:,} ({score})" if count else "-" for count, score in pairs)
    return [collocate.word, *figures, marked(collocate.example)]
