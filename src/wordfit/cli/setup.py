"""`wordfit setup` and `wordfit info`."""

import argparse

from wordfit.cli.options import Commands, make_wordfit
from wordfit.cli.output import print_json, print_table, say
from wordfit.languages import LANGUAGES, get_language
from wordfit.tasks.installation import installation


def register(commands: Commands) -> None:
    parser = commands.add_parser("setup", help="fetch and prepare a language ahead, for use offline")
    parser.add_argument(
        "--lang",
        dest="languages",
        nargs="+",
        action="extend",
        metavar="zh|ja|en",
        help="(default: all three)",
    )
    parser.add_argument("--model", metavar="NAME|FOLDER", help="a BERT, RoBERTa or XLM-R checkpoint")
    parser.set_defaults(run=set_up)
    parser = commands.add_parser("info", help="versions, models and indexes, with their disk use")
    parser.add_argument("--json", action="store_true", help="write JSON")
    parser.set_defaults(run=show_info)


def set_up(options: argparse.Namespace) -> int:
    fit = make_wordfit(options)
    for language in [get_language(code) for code in options.languages or LANGUAGES]:
        fit.setup(language.code)
        say(f"{language.name} is ready for use offline")
    return 0


def show_info(options: argparse.Namespace) -> int:
    found = installation()
    if options.json:
        print_json(found)
        return 0
    print_table(list(found.versions.items()), "<<")
    print()
    rows = [(one.kind, f"{one.bytes / 1e6:,.0f} MB", one.path) for one in found.stored]
    print_table([*rows, ("in all", f"{sum(one.bytes for one in found.stored) / 1e6:,.0f} MB", "")], "<><")
    return 0
