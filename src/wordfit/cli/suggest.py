"""`wordfit suggest`."""

import argparse

from wordfit.cli.batch import given_text, run_batch
from wordfit.cli.options import Commands, add_question, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable
from wordfit.errors import InputError
from wordfit.tasks.suggest import METHODS, Substitute, Suggestion

_SHARED_SHOWN = 6


def register(commands: Commands) -> None:
    parser = commands.add_parser("suggest", help="substitutes for a [marked] word")
    add_question(parser, "[target]")
    parser.add_argument("--top", type=int, default=10, metavar="N", help="how many at most (default: 10)")
    parser.add_argument("--simpler", action="store_true", help="prefer easier words")
    add_reader(parser)
    parser.add_argument("--method", metavar="NAME", help=f"{', '.join(METHODS)} (default: {METHODS[0]})")
    add_shared(parser)
    parser.set_defaults(run=run)


def add_reader(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", help="the reader's level: HSK1 to HSK7, N5 to N1, or A1 to C2")
    parser.add_argument(
        "--vocabulary", metavar="FILE", help="the reader's words; with --level, those up to it"
    )
    parser.add_argument("--lexicon", metavar="FILE", help="your synonyms: groups, Solr format, or a wordnet")


def run(options: argparse.Namespace) -> int:
    fit = make_wordfit(options)
    asked = {
        name: getattr(options, name)
        for name in ("method", "top", "simpler", "level", "vocabulary", "lexicon")
    }
    if options.input:
        if options.text is not None:
            raise InputError("give either a sentence or --input")
        return run_batch(options, lambda rows: fit.suggest_many(rows, **asked), show, {})
    suggestion = fit.suggest(given_text(options), start=options.start, end=options.end, **asked)
    (print_json if options.json else show)(suggestion)
    return 0


def show(suggestion: Suggestion) -> None:
    if suggestion.id is not None:
        print(printable(f"{suggestion.id}:"))
    if good := suggestion.good:
        rows = [
            (rank, c.word, f"{c.score:.2f}", c.level or "", c.reading or "", c.gloss or "", _grounds(c))
            for rank, c in enumerate(good, 1)
        ]
        columns = [column for column in zip(*rows, strict=True) if any(column)]
        print_table(list(zip(*columns, strict=True)), "><>" + "<" * (len(columns) - 3))
        print(printable(f"→ {good[0].sentence}"))
    else:
        print(printable(f"No good substitute for {suggestion.word}."))
    if suggestion.contexts:
        print(printable(f"Contexts: {' | '.join(suggestion.contexts)}"))
    if suggestion.index:
        print(printable(f"Index: {suggestion.index}"))
    if suggestion.id is not None:
        print()


def _grounds(candidate: Substitute) -> str:
    if candidate.shared:
        return " ".join(candidate.shared[:_SHARED_SHOWN])
    matches = candidate.evidence.matches if candidate.evidence else ()
    return f"{matches[0].text} ×{matches[0].count:,}" if matches else ""
