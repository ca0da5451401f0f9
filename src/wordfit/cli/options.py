"""The options that commands share, and the `WordFit` that they describe."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from wordfit.errors import InputError
from wordfit.tasks.api import WordFit
from wordfit.tasks.spread import TravellingWordFit

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse.Action

_SETTINGS = ("lang", "index", "model", "exact", "device", "sets", "encoding")
_PATHS = ("index", "model", "sets", "vocabulary", "lexicon")


def add_shared(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="zh|ja|en", help="the text's language (default: from its script)")
    indexes = parser.add_mutually_exclusive_group()
    indexes.add_argument(
        "--index",
        action="append",
        metavar="DIR",
        help="a corpus index, or one for each language (default: your own)",
    )
    indexes.add_argument("--no-index", action="store_const", const=False, dest="index", help="use no index")
    parser.add_argument("--model", metavar="NAME|FOLDER", help="a BERT, RoBERTa or XLM-R checkpoint")
    parser.add_argument("--exact", action="store_true", help="run the model in fp32, with no short cuts")
    parser.add_argument(
        "--device", default="cpu", metavar="cpu|cuda", help="where the model runs (default: cpu)"
    )
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", help="the encoding of input files (default: detected)")
    parser.add_argument("--json", action="store_true", help="write JSON Lines")


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="do the work on this Dask cluster")


def add_sets_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sets", metavar="FILE", help="your own near-synonym sets, one a line")


def add_question(parser: argparse.ArgumentParser, place: str) -> None:
    """A text and a place in it, or a file of them."""
    parser.add_argument(
        "text", nargs="?", metavar="TEXT", help=f"a sentence with one {place}; - for standard input"
    )
    parser.add_argument(
        "--input", metavar="FILE", help="many rows: JSON Lines, CSV or TSV; - for standard input"
    )
    parser.add_argument("--start", type=int, help="where the place starts, in code points, in place of marks")
    parser.add_argument("--end", type=int, help="where it ends")
    add_scheduler(parser)


def make_wordfit(options: argparse.Namespace) -> WordFit:
    if not getattr(options, "scheduler", None):
        return WordFit(**_settings(options))
    if not options.input:
        raise InputError("--scheduler is for many rows; give --input FILE")
    # The workers have their own working and data folders.
    for name in _PATHS:
        if value := getattr(options, name, None):
            setattr(
                options, name, list(map(_absolute, value)) if isinstance(value, list) else _absolute(value)
            )
    return TravellingWordFit(_settings(options))


def _settings(options: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if name in _SETTINGS}


def _absolute(name: str) -> str:
    return str(Path(name).absolute()) if Path(name).exists() else name
