"""`wordfit simplify`."""

import argparse
import sys
from collections.abc import Iterator

from wordfit.cli.documents import add_documents, file_label, for_each_document
from wordfit.cli.options import Commands, add_shared, make_wordfit
from wordfit.cli.output import print_json, printable, say
from wordfit.cli.suggest import add_reader
from wordfit.documents import Document
from wordfit.errors import InputError
from wordfit.files.groups import split_words
from wordfit.files.text import STDIN
from wordfit.tasks.plain import as_plain
from wordfit.tasks.settings import read_settings
from wordfit.tasks.simplify import HardWord, Simplified

_OPTIONS_SHOWN = 3
_CONTEXT_LINES = 3


def register(commands: Commands) -> None:
    parser = commands.add_parser("simplify", help="rewrite documents for a reader's level")
    add_documents(parser)
    add_reader(parser)
    parser.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="WORDS",
        help="words or phrases to leave, parted by commas",
    )
    parser.add_argument("--diff", action="store_true", help="write the changes as a unified diff")
    parser.add_argument("--in-place", action="store_true", help="change the files, keeping their encoding")
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    _settle(options)
    fit = make_wordfit(options)
    asked = {name: getattr(options, name) for name in ("level", "vocabulary", "lexicon", "keep")}

    def simplify(document: Document) -> int:
        result = Simplified.of(document.text, fit.simplifier.simplify(document, progress=True, **asked))
        if options.in_place:
            document.save(edit for word in result.words for edit in word.edits)
        if options.json:
            for word in result.words:
                print_json({"file": file_label(document), **as_plain(word)})
        elif options.diff:
            sys.stdout.writelines(_diff(document, result.text))
        elif not options.in_place:
            sys.stdout.write(result.text)
        sys.stdout.flush()
        _report(document, result, lists_words=not options.json)
        return 0

    return for_each_document(options, simplify)


def _settle(options: argparse.Namespace) -> None:
    """Complete the options from wordfit.toml. A reader given as an option stands in for the one there."""
    settings = read_settings("simplify", ("level", "vocabulary", "lexicon", "keep"), options.config)
    if not options.level and not options.vocabulary:
        options.level, options.vocabulary = settings.string("level"), settings.path("vocabulary")
    options.lexicon = options.lexicon or settings.path("lexicon")
    given = (word for words in options.keep for word in split_words(words, by_space=False))
    options.keep = (*given, *settings.words("keep"))
    if not options.level and not options.vocabulary:
        raise InputError("say who the reader is: give --level, such as HSK4, N4 or B1, or --vocabulary FILE")
    if options.diff and options.json:
        raise InputError("give either --diff or --json")
    if options.in_place and STDIN in (options.files or [STDIN]):
        raise InputError("standard input cannot be changed in place; give a file")


def _diff(document: Document, text: str) -> Iterator[str]:
    """Edits never add or remove a line, so the lines are compared in pairs, in linear time."""
    old, new = (version.split("\n") for version in (document.text, text))
    has_last_line_end = not old[-1]
    total = len(old) - has_last_line_end
    hunks: list[range] = []
    for at in (at for at in range(total) if old[at] != new[at]):
        first, stop = max(0, at - _CONTEXT_LINES), min(total, at + _CONTEXT_LINES + 1)
        hunks.append(range(hunks.pop().start if hunks and hunks[-1].stop >= first else first, stop))
    if hunks:
        yield f"--- {file_label(document)}\n+++ {file_label(document)}\n"
    for hunk in hunks:
        yield f"@@ -{hunk.start + 1},{len(hunk)} +{hunk.start + 1},{len(hunk)} @@\n"
        for at in hunk:
            ending = "\n" if at < len(old) - 1 else "\n\\ No newline at end of file\n"
            yield f" {old[at]}{ending}" if old[at] == new[at] else f"-{old[at]}{ending}+{new[at]}{ending}"


def _report(document: Document, result: Simplified, *, lists_words: bool) -> None:
    left = [word for word in result.words if word.replacement is None]
    if sys.stdout.isatty() and not result.text.endswith("\n"):
        print(file=sys.stderr)
    for word in left if lists_words else ():
        print(printable(f"{file_label(document)}:{word.line}:{word.column}: {_left(word)}"), file=sys.stderr)
    say(
        f"{document.name}: replaced {len(result.words) - len(left)} of {len(result.words)} hard words; "
        f"words within the level: {result.before:.1%} before, {result.after:.1%} after"
    )


def _left(word: HardWord) -> str:
    remarks = ", ".join(filter(None, (word.level, "quoted" if word.quoted else None)))
    options = ", ".join(candidate.word for candidate in word.candidates[:_OPTIONS_SHOWN])
    return (
        f"left {word.word}"
        + (f" ({remarks})" if remarks else "")
        + (f"; perhaps {options}" if options else "")
    )
