"""Gold substitutes and systems' answers, from JSON Lines, tables with a header, TSAR, MLSP and SemEval-2007."""

import html
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from wordfit.errors import InputError
from wordfit.files.tables import DELIMITERS, Row, column_name, parse_rows, records
from wordfit.files.text import Source, display_name, read_lines
from wordfit.languages import LANGUAGES
from wordfit.tasks.batch import TEXT_COLUMNS, Failure, RowId, numbered, optional_string, span_of, text_of
from wordfit.tasks.marks import checked_text, find_target

MAX_FILE_CHARS = 500_000_000

_OPENING_LINES = 50
_SENTENCE_COLUMNS = (*TEXT_COLUMNS, "context")
_LIST_COLUMNS = ("gold", "candidates")
_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()}
_SEMEVAL_LINE = re.compile(r"\s*\S+\.\w+\s+(\S+)\s+(:::?)(.*)")
# The task's own XML is not well formed, so no XML parser can read it.
_INSTANCE = re.compile(r"""\sid=["']([^"']*)["'][^>]*>\s*<context>(.*)</context>""", re.DOTALL)
_SPLIT_ENTITY = re.compile(r"(&#\d+) ;")
_WEIGHTED = re.compile(r"(.*\S)\s+(\d+(?:\.\d+)?)")
_SCORE = re.compile(r"\d*[.,]\d+|[01]")
_PROPER_NAME = "pn"


@dataclass(frozen=True, slots=True)
class Case:
    id: RowId
    text: str
    start: int
    end: int
    lang: str | None
    gold: Mapping[str, float]
    """Each acceptable word, and how many people gave it."""

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @property
    def question(self) -> dict[str, Any]:
        return {"id": self.id, "text": self.text, "start": self.start, "end": self.end, "lang": self.lang}


@dataclass(frozen=True, slots=True)
class Answer:
    """A system's substitutes for one case, best first."""

    forms: Sequence[str] = ()
    lemmas: Sequence[str] = ()
    """One for each form."""
    guesses: int = 1
    """How many of them share the credit for `best`."""


def read_gold(
    sources: Sequence[Source], encoding: str | None = None, *, needed: bool = True
) -> dict[str, list[Case | Failure]]:
    """Each file's cases. A SemEval XML file has none: it gives its sentences to the gold files beside it.

    If gold words are not `needed`, a case may lack them, and the XML gives cases of its own.
    """
    files = {display_name(source): _lines(source, encoding) for source in sources}
    xml = [name for name, lines in files.items() if _is_xml(lines)]
    sentences = {row["id"]: row for name in xml for row in _semeval_sentences(files[name])}
    if len(xml) == len(files):
        if needed:
            raise InputError(f"{', '.join(xml)} has only sentences; give its .gold file as well")
        return {", ".join(xml): [_case(row, needed) for row in sentences.values()]}
    cases = {}
    for name in (name for name in files if name not in xml):
        if _is_semeval(files[name]) and not sentences:
            raise InputError(f"{name} is a SemEval gold file; give the XML file of its sentences as well")
        cases[name] = [
            row if isinstance(row, Failure) else _case(sentences.get(str(row["id"]), {}) | {**row}, needed)
            for row in numbered(_rows(files[name], name, "gold"))
        ]
        if not any(isinstance(case, Case) for case in cases[name]):
            why = (f"row {case.id}: {case.error}" for case in cases[name] if isinstance(case, Failure))
            raise InputError(f"{name} gives no test cases; {next(why, 'it is empty')}")
    return cases


class Predictions:
    """Someone's answers. They find their cases by sentence and target, or else by id."""

    def __init__(self, source: Source, encoding: str | None = None) -> None:
        self.failures: list[Failure] = []
        self._answers: dict[str | tuple[str, str], Answer] = {}
        for row in numbered(_rows(_lines(source, encoding), display_name(source), "candidates")):
            if isinstance(row, Failure):
                self.failures.append(row)
                continue
            try:
                key = _key(str(text_of(row)), str(row["target"])) if "target" in row else str(row["id"])
                self._answers[key] = _answer(row)
            except InputError as error:
                self.failures.append(Failure(row["id"], str(error)))

    def answer(self, case: Case) -> Answer | None:
        return self._answers.get(_key(case.text, case.word)) or self._answers.get(str(case.id))


def _key(text: str, word: str) -> tuple[str, str]:
    """Spacing and the way that accents are stored do not keep an answer from its case."""
    return "".join(normalize("NFKC", text).split()), normalize("NFKC", word)


def _lines(source: Source, encoding: str | None) -> list[str]:
    lines, size = [], 0
    for line in read_lines(source, encoding):
        if (size := size + len(line)) > MAX_FILE_CHARS:
            raise InputError(f"{display_name(source)} has over {MAX_FILE_CHARS:,} characters; split it")
        if line.strip():
            lines.append(line)
    return lines


def _is_xml(lines: Sequence[str]) -> bool:
    return any(line.lstrip().startswith(("<?xml", "<corpus", "<lexelt")) for line in lines[:_OPENING_LINES])


def _is_semeval(lines: Sequence[str]) -> bool:
    return any(map(_SEMEVAL_LINE.match, lines[:_OPENING_LINES]))


def _rows(lines: Sequence[str], name: str, column: str) -> Iterator[Row]:
    """Rows as in our JSON Lines, with each one's words under `column`."""
    opening = lines[:_OPENING_LINES]
    if any(line.lstrip().startswith(("{", "[{")) or line.strip() == "[" for line in opening):
        return parse_rows(lines, name, _LIST_COLUMNS)
    if _is_semeval(lines):
        return (_semeval_row(line, column) for line in lines if not line.startswith("#"))
    tables = {mark: [c for c in records(opening, mark) if isinstance(c, list)] for mark in DELIMITERS}
    names = {column_name(cell) for table in tables.values() for cells in table for cell in cells}
    fitting = {mark: sum(map(bool, map(_layout, table))) for mark, table in tables.items()}
    if column in names and names & {"id", *TEXT_COLUMNS}:
        return parse_rows(lines, name, [column])
    if any(fitting.values()):
        return _shared_task_rows(lines, max(fitting, key=fitting.__getitem__), column)
    if names & set(TEXT_COLUMNS) or not lines:
        return parse_rows(lines, name, TEXT_COLUMNS)
    raise InputError(
        f"{name} is in no known format; use JSON Lines, SemEval-2007, or rows of sentence, target and substitutes"
    )


def _layout(cells: Sequence[str]) -> slice | None:
    """Where the sentence and its target are: after MLSP's id and language, or first."""
    cells = [cell.strip() for cell in cells]
    if len(cells) > 3 and len(cells[2]) > max(len(cells[0]), len(cells[3])) and _span(*cells[2:4]):
        return slice(2, 4)
    return slice(0, 2) if len(cells) > 1 and len(cells[0]) > len(cells[1]) and _span(*cells[:2]) else None


def _shared_task_rows(lines: Sequence[str], delimiter: str, column: str) -> Iterator[Row]:
    started = False
    for cells in records(lines, delimiter):
        if isinstance(cells, InputError):
            yield cells
            continue
        cells = [cell.strip() for cell in cells]
        filled = sum(map(bool, cells))
        if layout := _layout(cells):
            started = True
            row: dict[str, Any] = dict(zip(("text", "target"), cells[layout], strict=True))
            words = [cell for cell in cells[layout.stop :] if cell]
            if layout.start:
                row |= {"id": cells[0], "lang": _CODES.get(cells[1].lower(), cells[1])}
                words = words[1:] if words and _SCORE.fullmatch(words[0]) else words
            yield row | {column: words}
        elif filled > (0 if started else 1) and not set(map(column_name, cells[:3])) & set(_SENTENCE_COLUMNS):
            yield InputError("the row does not start with a sentence and a word that is in it")


def _span(text: str, word: str) -> tuple[int, int] | None:
    """Where a target first stands: as a whole word if it ever does, and in its own case if it ever is."""
    quoted = re.escape(word)
    patterns = (f"(?<![A-Za-z]){quoted}(?![A-Za-z])", quoted, f"(?i:{quoted})")
    if not word or word.lower() not in text.lower():
        return None
    return next((found.span() for pattern in patterns if (found := re.search(pattern, text))), None)


def _semeval_sentences(lines: Sequence[str]) -> Iterator[dict[str, Any]]:
    for instance in "".join(lines).split("<instance")[1:]:
        if found := _INSTANCE.match(instance):
            parts = re.split("</?head>", _SPLIT_ENTITY.sub(r"\1;", found[2]))
            if len(parts) == 3:
                before, word, after = (html.unescape(re.sub(r"\s+", " ", part)) for part in parts)
                span = {"start": len(before), "end": len(before + word)}
                yield {"id": found[1], "text": before + word + after, **span}


def _semeval_row(line: str, column: str) -> Row:
    found = _SEMEVAL_LINE.match(line)
    if not found:
        return InputError("the line is not as in `bright.a 1 :: clever 3;smart 1;`")
    words = _listed(found[3])
    if column == "gold":
        gold = _weights(found[3])
        return {"id": found[1], "gold": {word: gold[word] for word in gold if word != _PROPER_NAME}}
    return {"id": found[1], column: words, "guesses": len(words) if found[2] == "::" else 1}


def _case(row: Mapping[str, Any], needs_gold: bool) -> Case | Failure:
    try:
        text, (start, end) = checked_text(text_of(row)), span_of(row)
        if start is end is None and (target := optional_string(row, "target")):
            if not (span := _span(text, target.strip())):
                raise InputError(f"the target {target!r} is not in the sentence")
            start, end = span
        if start is None or end is None or not 0 <= start < end <= len(text):
            text, start, end = find_target(text, start, end)
        gold = {word: weight for word, weight in _weights(row.get("gold")).items() if word != text[start:end]}
        if needs_gold and not gold:
            raise InputError("it has no gold substitutes")
        return Case(row["id"], text, start, end, optional_string(row, "lang"), gold)
    except InputError as error:
        return Failure(row["id"], str(error))


def _listed(cell: str) -> list[str]:
    return [word.strip() for word in re.split("[;|；、]", cell) if word.strip()]


def _weights(gold: object) -> Mapping[str, float]:
    """From `{"big": 2}`, `["big", "big"]` or `big 2;`."""
    pairs: list[tuple[Any, Any]]
    if isinstance(gold, str):
        weighted = ((item, _WEIGHTED.fullmatch(item)) for item in _listed(gold))
        pairs = [(found[1], float(found[2])) if found else (item, 1) for item, found in weighted]
    elif isinstance(gold, Mapping):
        pairs = [(word, int(n) if isinstance(n, str) and n.isdecimal() else n) for word, n in gold.items()]
    else:
        pairs = [(word, 1) for word in gold] if isinstance(gold, list) else [(gold, None)] * bool(gold)
    weights: dict[str, float] = {}
    for word, weight in pairs:
        if not isinstance(word, str) or not isinstance(weight, int | float) or not 0 <= weight < math.inf:
            raise InputError('gold must be a list of words, or words with counts, as {"big": 2}')
        if weight and (word := normalize("NFC", word.strip())):
            weights[word] = weights.get(word, 0) + weight
    return weights


def _answer(row: Mapping[str, Any]) -> Answer:
    given = row.get("candidates", [] if "error" in row else None)
    items = _listed(given) if isinstance(given, str) else given
    if isinstance(items, list):
        named = [item if isinstance(item, Mapping) else {"word": item} for item in items]
        forms: list[Any] = [item.get("word") for item in named]
        lemmas: list[Any] = [item.get("lemma", item.get("word")) for item in named]
        guesses = row.get("guesses", 1)
        if all(isinstance(word, str) for word in forms + lemmas) and isinstance(guesses, int):
            return Answer(forms, lemmas, max(1, guesses))
    raise InputError('candidates must be a list of words, or of {"word": ...}')
