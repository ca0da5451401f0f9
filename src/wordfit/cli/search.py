"""`wordfit search`."""

import argparse

from wordfit.cli.options import Commands, add_sets_file, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable
from wordfit.tasks.lookup import Quotation
from wordfit.tasks.search import Matches


def register(commands: Commands) -> None:
    parser = commands.add_parser("search", help="count the phrases of a corpus that fit a query")
    parser.add_argument(
        "candidates",
        nargs="+",
        metavar="QUERY",
        help="_ is any word; a|b and (a b|c) are alternatives; ~word adds its near-synonyms",
    )
    parser.add_argument("--top", type=int, default=10, metavar="N", help="how many phrases (default: 10)")
    add_sets_file(parser)
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    found = make_wordfit(options).search(" ".join(options.candidates), top=options.top)
    (print_json if options.json else show)(found)
    return 0


def show(found: Matches) -> None:
    total = f"{'' if found.exact else 'about '}{found.total:,}" if found.total else "none"
    print(f"{printable(found.read_as)}: {total} in the corpus")
    rows = [(m.text, f"{m.count:,}", f"{m.share:.1%}", marked(m.example)) for m in found.matches]
    print_table(rows, "<>><")


def marked(example: Quotation | None) -> str:
    if example is None:
        return ""
    text, start, end = example.text, example.start, example.end
    return f"{text[:start]}[{text[start:end]}]{text[end:]}"
