"""`wordfit sets`."""

import argparse

from wordfit.cli.options import Commands, add_reading, add_sets_file, make_wordfit
from wordfit.cli.output import print_json, print_table


def register(commands: Commands) -> None:
    parser = commands.add_parser("sets", help="list the named near-synonym sets")
    add_sets_file(parser)
    add_reading(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    sets = make_wordfit(options).sets()
    if options.json:
        for found in sets:
            print_json(found)
    else:
        print_table([(found.name, ", ".join(found.words)) for found in sets], "<<")
    return 0
