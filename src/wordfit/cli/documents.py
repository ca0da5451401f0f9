"""What the commands that take whole documents share."""

import argparse
import sys
from collections.abc import Callable

from wordfit.cli.output import say
from wordfit.documents import Document, read_document
from wordfit.errors import InputError
from wordfit.files.text import STDIN
from wordfit.tasks.settings import FILE_NAME


def add_documents(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="plain text or Markdown; - for standard input"
    )
    parser.add_argument(
        "--markdown",
        action=argparse.BooleanOptionalAction,
        help="leave code, links and markup alone (default: if the name ends in .md)",
    )
    add_config(parser)


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", help=f"settings (default: the nearest {FILE_NAME})")


def file_label(document: Document) -> str:
    """The `file` of a result: the name as it was given."""
    return document.name if document.path else STDIN


def for_each_document(options: argparse.Namespace, work: Callable[[Document], int]) -> int:
    """The worst exit status of `work` on each file. A bad file gets one line, and the others are still done."""
    if not options.files and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("give a file, or - for standard input")
    worst = 0
    for source in options.files or [STDIN]:
        try:
            status = work(read_document(source, options.encoding, options.markdown))
        except InputError as error:
            say(str(error))
            status = 2
        worst = max(worst, status)
    return worst
