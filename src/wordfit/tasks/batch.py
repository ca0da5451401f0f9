"""Answering many rows: in order, a chunk at a time, with a bad row reported in its place."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from wordfit.errors import InputError
from wordfit.files.tables import Row

Q = TypeVar("Q")
A = TypeVar("A")
K = TypeVar("K", bound=Hashable)

RowId = str | int | float | None
TEXT_COLUMNS = ("text", "sentence")


@dataclass(frozen=True, slots=True)
class Failure:
    """A row that could not be answered, and why."""

    id: RowId
    error: str


def chunks(items: Iterable[Q], size: int) -> Iterator[list[Q]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def by_group(items: Sequence[Q], key: Callable[[Q], K], work: Callable[[K, list[Q]], Iterable[A]]) -> list[A]:
    """Do `work` on each group of items that share a key, and put the results back in the items' order."""
    keys = [key(item) for item in items]
    groups: defaultdict[K, list[Q]] = defaultdict(list)
    for found, item in zip(keys, items, strict=True):
        groups[found].append(item)
    results = {found: iter(work(found, group)) for found, group in groups.items()}
    return [next(results[found]) for found in keys]


def numbered(
    rows: Iterable[Row | Failure], defaults: Mapping[str, Any] = {}
) -> Iterator[Mapping[str, Any] | Failure]:
    """Every row with an `id`, which is its number from 1 unless it has one, and with `defaults` filled in."""
    for number, row in enumerate(rows, 1):
        if isinstance(row, Mapping):
            yield {"id": number, **defaults, **row}
        elif isinstance(row, Failure):
            yield row
        else:
            yield Failure(number, str(row) if isinstance(row, InputError) else "a row must be a mapping")


def answer_rows(
    rows: Iterable[Row | Failure],
    parse: Callable[[Mapping[str, Any]], Q],
    answer: Callable[[list[tuple[RowId, Q]]], Iterable[A | Failure]],
    size: int,
) -> Iterator[A | Failure]:
    """One result a row."""
    for chunk in chunks(numbered(rows), size):
        parsed = [row if isinstance(row, Failure) else _parsed(row, parse) for row in chunk]
        answers = iter(answer([question for question in parsed if not isinstance(question, Failure)]))
        yield from (question if isinstance(question, Failure) else next(answers) for question in parsed)


def only(results: Iterable[A | Failure]) -> A:
    """The result of a batch of one, with a failure raised."""
    (result,) = results
    if isinstance(result, Failure):
        raise InputError(result.error)
    return result


def _parsed(row: Mapping[str, Any], parse: Callable[[Mapping[str, Any]], Q]) -> tuple[RowId, Q] | Failure:
    try:
        return row["id"], parse(row)
    except InputError as error:
        return Failure(row["id"], str(error))


def text_of(row: Mapping[str, Any]) -> object:
    for column in TEXT_COLUMNS:
        if column in row:
            return row[column]
    return None


def optional_string(row: Mapping[str, Any], column: str) -> str | None:
    value = row.get(column)
    if value is not None and not isinstance(value, str):
        raise InputError(f"{column} must be a string")
    return value or None


def span_of(row: Mapping[str, Any]) -> tuple[int | None, int | None]:
    return _offset(row, "start"), _offset(row, "end")


def _offset(row: Mapping[str, Any], column: str) -> int | None:
    if row.get(column) is None:
        return None
    try:
        return int(str(row[column]).strip().removesuffix(".0"))
    except ValueError:
        raise InputError(f"{column} must be a whole number") from None
