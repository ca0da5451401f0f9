"""Blind rating sheets. On each row a rater picks one noun from one method's top ten, or none.

Rows and nouns are shuffled, and only the key, which raters do not see, has the methods and ranks.
"""

import csv
import hashlib
import io
import json
import random
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from wordfit.errors import InputError
from wordfit.evaluation.paraphrase import Figures, ParaphraseReport
from wordfit.evaluation.statistics import Share, fleiss_kappa
from wordfit.evaluation.substitute_files import Case, read_gold
from wordfit.evaluation.substitute_scores import DEPTH
from wordfit.evaluation.suggest import located, run_method, short_names
from wordfit.files.atomic import write_atomically
from wordfit.files.tables import read_rows
from wordfit.files.text import Source, display_name, read_lines
from wordfit.methods.paraphrasing import COMPARED
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure
from wordfit.tasks.suggest import Request

NONE = 0
"""The rank that stands for no acceptable noun."""

_INSTRUCTION = (
    "Under 'pick', write the number of the word that best replaces the [marked] one, or 0 if none can."
)
_NONE_WORDS = ("0", "none", "-", "なし", "无", "無")


@dataclass(frozen=True, slots=True)
class Item:
    """One row of a sheet."""

    target: str
    method: str
    ranked: Sequence[str]
    shown: Sequence[str]


@dataclass(frozen=True, slots=True)
class Key:
    targets: int
    signatures: Mapping[str, str]
    """By method."""
    items: Mapping[str, Item]


def key_path(sheet: Source) -> Path:
    return Path(sheet).with_suffix(".key.json")


def write_sheet(
    fit: WordFit,
    files: Sequence[Source],
    out: Source,
    *,
    methods: Sequence[str] = (),
    request: Request | None = None,
    seed: int = 0,
    progress: bool = False,
) -> list[Failure]:
    """Write a CSV sheet for the files' targets, and its key beside it. Returns the rows that were left out."""
    if Path(out).suffix.lower() != ".csv":
        raise InputError(f"the sheet is CSV; give a name that ends in .csv, not {out}")
    for path in (Path(out), key_path(out)):
        if path.exists():
            raise InputError(f"{path} exists, and ratings may depend on it; give another name, or remove it")
    read = read_gold(files, fit.encoding, needed=False)
    cases = [row for rows in read.values() for row in rows if isinstance(row, Case)]
    chance, rows, signatures = random.Random(seed), [], {}
    for method in dict.fromkeys(methods or COMPARED):
        run = run_method(fit, cases, replace(request or Request(), method=method, top=DEPTH), progress)
        signatures[method] = run.settings
        for case, answer in zip(cases, run.answers, strict=True):
            if words := list(dict.fromkeys(answer.forms)):
                rows.append((case, Item(str(case.id), method, words, chance.sample(words, len(words)))))
    chance.shuffle(rows)
    # The stamp ties a sheet to its key, and the letter keeps a spreadsheet from reading a number or a date.
    stamp = hashlib.sha256(repr(rows).encode()).hexdigest()[:4]
    named = {f"q{number}-{stamp}": row for number, row in enumerate(rows, 1)}
    key = Key(len(cases), signatures, {name: item for name, (_, item) in named.items()})
    write_atomically(key_path(out), json.dumps(asdict(key), ensure_ascii=False).encode())
    write_atomically(Path(out), _as_csv(named))
    return [failure for file, found in read.items() for failure in located(file, found)]


def read_ratings(key_file: Source, sheets: Sequence[Source], encoding: str | None = None) -> ParaphraseReport:
    """The figures for each rater's sheet, and their agreement. A row with no valid pick is left out."""
    key = _read_key(key_file)
    failures: list[Failure] = []
    figures: list[Figures] = []
    picks = []
    for rater, sheet in short_names(sheets).items():
        ranks, problems = _read_sheet(key, sheet, encoding)
        picks.append(ranks)
        failures += located(rater, problems)
        for method in key.signatures:
            rated = [ranks.get(name) for name, item in key.items.items() if item.method == method]
            counts = Counter(rated)
            by_rank, cases = tuple(counts[rank] for rank in range(1, DEPTH + 1)), key.targets - counts[None]
            figures.append(
                Figures(rater, method, Share.of(by_rank[0], cases), Share.of(sum(by_rank), cases), by_rank)
            )
    complete = [
        [ranks[name] for ranks in picks] for name in key.items if all(name in ranks for ranks in picks)
    ]
    return ParaphraseReport(
        tuple(figures), tuple(key.signatures.values()), tuple(failures), kappa=fleiss_kappa(complete)
    )


def _as_csv(rows: Mapping[str, tuple[Case, Item]]) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([[_INSTRUCTION], ["item", "sentence", "pick", *range(1, DEPTH + 1)]])
    for name, (case, item) in rows.items():
        sentence = f"{case.text[: case.start]}[{case.word}]{case.text[case.end :]}"
        writer.writerow([name, _inert(sentence), "", *map(_inert, item.shown)])
    return text.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """One line that a spreadsheet will not take for a formula."""
    text = " ".join(text.split())
    return f"'{text}" if _plain(text).startswith(("=", "+", "-", "@")) else text


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _read_key(source: Source) -> Key:
    text = "".join(read_lines(source))
    try:
        stored = json.loads(text)
        items = {name: Item(**item) for name, item in stored["items"].items()}
        return Key(int(stored["targets"]), dict(stored["signatures"]), items)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f"{source} is not a sheet's key; give the .key.json file that came with the sheet"
        ) from None


def _read_sheet(key: Key, sheet: Source, encoding: str | None) -> tuple[dict[str, int], list[Failure]]:
    """The rank of the noun that was picked on each row, and what is wrong with the other rows."""
    ranks: dict[str, int] = {}
    problems = dict.fromkeys(key.items, "the row is missing")
    for row in read_rows(sheet, ["pick"], encoding):
        if isinstance(row, InputError):
            raise InputError(f"{display_name(sheet)}: {row}")
        name, pick = _plain(str(row.get("item", ""))), str(row.get("pick", ""))
        if not name and not pick:
            continue
        if not name:
            raise InputError(
                f"{display_name(sheet)} has a pick on a row with no item; keep the column 'item'"
            )
        if name not in key.items:
            raise InputError(
                f"{display_name(sheet)} has the item {name!r}, which the key lacks; give its own key"
            )
        rank = _rank(key.items[name], pick)
        if rank is None:
            problems[name] = f"the pick {pick!r} is not one word or number of the row; write 0 for none"
        elif ranks.setdefault(name, rank) != rank:
            raise InputError(f"{display_name(sheet)} has two picks for {name}; give each rater a sheet")
    if not ranks:
        raise InputError(f"{display_name(sheet)} has no picks; fill in its column 'pick'")
    return ranks, [Failure(name, why) for name, why in problems.items() if name not in ranks]


def _rank(item: Item, pick: str) -> int | None:
    ranks = {word: rank for rank, word in enumerate(item.ranked, 1)}
    meanings = {_plain(word): rank for word, rank in ranks.items()}
    meanings |= {str(number): ranks[word] for number, word in enumerate(item.shown, 1)}
    pick = _plain(pick).strip("'").removesuffix(".").removesuffix(".0")
    return meanings.get(pick, NONE if pick in _NONE_WORDS else None)
