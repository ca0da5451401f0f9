"""`wordfit choose`."""

import argparse
from typing import TYPE_CHECKING

from wordfit.cli.batch import given_text, run_batch
from wordfit.cli.options import Commands, add_question, add_sets_file, add_shared, make_wordfit
from wordfit.cli.output import print_json, print_table, printable
from wordfit.errors import InputError
from wordfit.tasks.choose import METHODS, Choice

if TYPE_CHECKING:
    from wordfit.corpus.evidence import Evidence

_BAR_WIDTH, _EXAMPLE_REACH, _EXPLAINED = 20, 50, 5


def register(commands: Commands) -> None:
    parser = commands.add_parser("choose", help="rank near-synonyms for a gap")
    add_question(parser, "gap (___)")
    parser.add_argument("candidates", nargs="*", metavar="WORD", help="the words or phrases to choose among")
    parser.add_argument("--set", metavar="NAME", help="take them from a set, by its name or one of its words")
    add_sets_file(parser)
    parser.add_argument("--method", metavar="|".join(METHODS), help="default: the best available")
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    fit = make_wordfit(options)
    if options.input:
        if options.text is not None:
            raise InputError("give either a sentence or --input; for all rows' candidates, use --set")
        return run_batch(
            options, lambda rows: fit.choose_many(rows, method=options.method), show, {"set": options.set}
        )
    if options.set and options.candidates:
        raise InputError("give either candidates or --set")
    choice = fit.choose(
        given_text(options),
        options.candidates,
        set=options.set,
        start=options.start,
        end=options.end,
        method=options.method,
    )
    (print_json if options.json else show)(choice)
    return 0


def show(choice: Choice) -> None:
    if choice.id is not None:
        print(printable(f"{choice.id}:"))
    rows = [
        ("", c.word, "-", c.note)
        if c.score is None
        else (rank, c.word, f"{c.probability:.1%}", c.note or "█" * round(c.probability * _BAR_WIDTH))
        for rank, c in enumerate(choice.candidates, 1)
    ]
    print_table(rows, "><><")
    if len(choice.fitting) > 1 and not choice.candidates[0].note:
        *others, last = choice.fitting
        words = f"{', '.join(others)} and {last}"
        print(printable(f"Both {words} fit." if len(others) == 1 else f"{words} all fit."))
    for candidate in choice.candidates[:_EXPLAINED]:
        if candidate.evidence:
            show_evidence(candidate.word, candidate.evidence)
    if choice.index:
        print(printable(f"Index: {choice.index}"))
    if choice.id is not None:
        print()


def show_evidence(word: str, evidence: "Evidence") -> None:
    matches = "".join(f"; {match.text} ×{match.count:,}" for match in evidence.matches)
    print(printable(f"{word} ×{evidence.count:,}{matches}"))
    if example := evidence.example:
        text, start, end = example.text, example.start, example.end
        before = "…" * (start > _EXAMPLE_REACH) + text[max(start - _EXAMPLE_REACH, 0) : start]
        after = text[end : end + _EXAMPLE_REACH] + "…" * (len(text) > end + _EXAMPLE_REACH)
        print(printable(f"    {before}[{text[start:end]}]{after}"))
