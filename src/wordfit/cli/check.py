"""`wordfit check`."""

import argparse
import sys
from pathlib import Path

from wordfit.cli.choose import show_evidence
from wordfit.cli.documents import add_documents, file_label, for_each_document
from wordfit.cli.options import Commands, add_sets_file, add_shared, make_wordfit
from wordfit.cli.output import print_json, printable, say
from wordfit.documents import Document, read_document
from wordfit.errors import InputError
from wordfit.files.groups import split_words
from wordfit.tasks import thresholds
from wordfit.tasks.api import WordFit
from wordfit.tasks.findings import Finding
from wordfit.tasks.plain import as_plain
from wordfit.tasks.settings import read_settings


def register(commands: Commands) -> None:
    parser = commands.add_parser("check", help="find wrongly chosen words in documents")
    add_documents(parser)
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument(
        "--repeats", action="store_true", help="instead, offer alternatives for repeated words"
    )
    modes.add_argument(
        "--calibrate", action="store_true", help="take the files as right, and save thresholds that pass them"
    )
    add_settings(parser)
    add_shared(parser)
    parser.set_defaults(run=run)


def add_settings(parser: argparse.ArgumentParser) -> None:
    add_sets_file(parser)
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="WORDS",
        help="words or phrases to leave, parted by commas",
    )
    parser.add_argument(
        "--thresholds", type=Path, metavar="FILE", help=f"from --calibrate (default: {thresholds.FILE_NAME})"
    )


def settle(options: argparse.Namespace) -> Path:
    """Complete the options from wordfit.toml. Returns where thresholds are kept, whether or not there are any."""
    settings = read_settings("check", ("sets", "ignore", "thresholds"), options.config)
    options.sets = options.sets or settings.path("sets")
    given = (word for words in options.ignore for word in split_words(words, by_space=False))
    options.ignore = (*given, *settings.words("ignore"))
    named: Path | None = options.thresholds or settings.path("thresholds")
    path = named or settings.file.with_name(thresholds.FILE_NAME)
    is_needed = named and not getattr(options, "calibrate", False)
    options.thresholds = thresholds.read_thresholds(path) if is_needed or path.exists() else None
    return path


def run(options: argparse.Namespace) -> int:
    path = settle(options)
    fit = make_wordfit(options)
    if options.calibrate:
        return _calibrate(fit, options, path)

    def check(document: Document) -> int:
        status = 0
        for findings in fit.checker.check(
            document,
            repeats=options.repeats,
            ignore=options.ignore,
            thresholds=options.thresholds,
            progress=True,
        ):
            if findings and sys.stderr.isatty():
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)  # Wipes the progress bar's line.
            for found in findings:
                status = 1
                if options.json:
                    print_json({"file": file_label(document), **as_plain(found)})
                else:
                    show(file_label(document), found)
            sys.stdout.flush()
        return status

    return for_each_document(options, check)


def show(file: str, found: Finding) -> None:
    words = ", ".join(
        " ".join(edit.text for edit in candidate.edits) or candidate.word for candidate in found.candidates
    )
    remark = " (repeated)" if found.kind == "repeat" else ""
    print(printable(f"{file}:{found.line}:{found.column}: {found.word}{remark} → {words}"))
    for one in (found, found.candidates[0]):
        if one.evidence:
            show_evidence(f"  {one.word}", one.evidence)


def _calibrate(fit: WordFit, options: argparse.Namespace, path: Path) -> int:
    if not options.files:
        raise InputError("give some files of text that is right, or - for standard input")
    documents = (read_document(source, options.encoding, options.markdown) for source in options.files)
    found = fit.checker.calibrate(documents, None, progress=True)
    thresholds.save_thresholds(path, found)
    say(f"raised the bar for {sum(map(len, found.values()))} word(s); saved in {path}")
    return 0
