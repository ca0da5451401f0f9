"""The `wordfit` command: parse, call, present."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from wordfit._version import __version__
from wordfit.cli import (
    check,
    choose,
    compare,
    eval_check,
    eval_choose,
    eval_paraphrase,
    eval_suggest,
    index,
    search,
    serve,
    sets,
    setup,
    simplify,
    suggest,
)
from wordfit.cli.output import say
from wordfit.errors import InputError, WordFitError

_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="wordfit", description="Find the word that fits, in Chinese, Japanese and English.")
    parser.add_argument("--version", action="version", version=f"wordfit {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (choose, suggest, simplify, check, compare, search, serve, index, sets, setup):
        command.register(commands)
    measures = commands.add_parser("eval", help="measure a verb on labelled data").add_subparsers(
        required=True, metavar="VERB"
    )
    for measure in (eval_choose, eval_suggest, eval_paraphrase, eval_check):
        measure.register(measures)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    logger = logging.getLogger("wordfit")
    logger.setLevel(logging.INFO)
    logger.handlers = [logging.StreamHandler()]
    logger.propagate = False
    try:
        options = _parse(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Otherwise Python tries the closed pipe again as it exits, and prints a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (WordFitError, OSError) as error:
        say(str(error))
        return 2
    return status


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    """Also takes words that follow an option, as in `choose TEXT --json a b`, which argparse alone refuses."""
    parser = build_parser()
    options, extra = parser.parse_known_args(arguments)
    words = getattr(options, "candidates", getattr(options, "files", None))
    if extra and (words is None or any(word.startswith("-") and word != "-" for word in extra)):
        parser.error(f"unrecognised arguments: {' '.join(extra)}")
    if extra and words is not None:
        words += extra
    return options
