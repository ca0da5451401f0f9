"""The two ways to ask `choose` and `suggest`: one text, or `--input`."""

import argparse
import queue
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from wordfit.cli.output import print_json, printable, say
from wordfit.errors import InputError
from wordfit.files.tables import Row, read_rows
from wordfit.files.text import STDIN, read_lines
from wordfit.progress import progress_bar
from wordfit.tasks.batch import TEXT_COLUMNS, Failure, numbered
from wordfit.tasks.marks import MAX_TEXT_CHARS
from wordfit.tasks.spread import spread

A = TypeVar("A")

_WAITING_ROWS = 1024


def given_text(options: argparse.Namespace) -> str:
    if options.text is None:
        raise InputError("give a sentence, or --input FILE")
    if options.text != STDIN:
        return str(options.text)
    text = ""
    for line in read_lines(STDIN, options.encoding):
        if len(text := text + line) > MAX_TEXT_CHARS:
            break
    return text.rstrip("\r\n")


def run_batch(
    options: argparse.Namespace,
    answer: Callable[[Iterable[Row | Failure]], Iterator[A | Failure]],
    show: Callable[[A], None],
    defaults: Mapping[str, Any],
) -> int:
    """Answer every row of `--input`, filling in `defaults`. The exit status is 2 if any row was bad."""
    rows = numbered(read_rows(options.input, TEXT_COLUMNS, options.encoding), defaults)
    failed, first = 0, ""
    with (
        spread(answer, options.scheduler) as answer,
        progress_bar("Answering", unit=" rows", show=not sys.stdout.isatty()) as bar,
    ):
        for run in _as_they_arrive(rows) if options.input == STDIN else [rows]:
            for result in answer(run):
                bar.update()
                if isinstance(result, Failure):
                    failed, first = failed + 1, first or f"row {result.id}: {result.error}"
                if options.json:
                    print_json(result)
                elif isinstance(result, Failure):
                    print(printable(f"{result.id}: error: {result.error}") + "\n")
                else:
                    show(result)
            sys.stdout.flush()
    if failed:
        say(first if failed == 1 else f"{failed} rows were not answered; the first is {first}")
    return 2 if failed else 0


def status(failures: Sequence[Failure]) -> int:
    """The exit status of an evaluation that had to leave these rows out."""
    if failures:
        say(f"left out {len(failures)} bad row(s); the first is {failures[0].id}: {failures[0].error}")
    return 2 if failures else 0


def _as_they_arrive(rows: Iterable[A]) -> Iterator[list[A]]:
    """Runs of the rows that have come so far, so that a program at the other end of a pipe gets its answers."""
    waiting: queue.Queue[A | Future[None]] = queue.Queue(_WAITING_ROWS)

    def read() -> None:
        end: Future[None] = Future()
        try:
            for row in rows:
                waiting.put(row)
            end.set_result(None)
        except Exception as error:
            end.set_exception(error)
        waiting.put(end)

    threading.Thread(target=read, daemon=True).start()
    while True:
        run = [waiting.get(), *(waiting.get() for _ in range(waiting.qsize()))]
        yield [row for row in run if not isinstance(row, Future)]
        if isinstance(run[-1], Future):
            run[-1].result()
            return
