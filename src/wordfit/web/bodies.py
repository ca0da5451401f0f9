"""What a request may hold. No field names a file or a model, and an unknown field is refused."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from wordfit.errors import InputError
from wordfit.tasks import choose, compare, lookup, search, suggest
from wordfit.tasks.marks import MAX_TEXT_CHARS
from wordfit.web.replies import RefusalError

MAX_DOCUMENT_CHARS = 500_000
MAX_TERMS, MAX_TERM_CHARS = 1000, 200

Name = Annotated[str, Field(max_length=MAX_TERM_CHARS)]
Terms = Annotated[list[Name], Field(max_length=MAX_TERMS)]
Offset = Annotated[
    int | None, Field(description="In code points. With both `start` and `end`, marks are text.")
]
Top = Annotated[int, Field(ge=1, le=lookup.MAX_TOP)]


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    lang: Name | None = Field(None, description="`zh`, `ja` or `en`. By default, from the script.")


class SentenceBody(Body):
    text: str = Field(max_length=MAX_TEXT_CHARS)
    start: Offset = None
    end: Offset = None


class ChooseBody(SentenceBody):
    model_config = _example(text="I need a cup of ___ coffee.", candidates=["strong", "powerful"])

    candidates: list[Name] = Field(
        [], max_length=choose.MAX_CANDIDATES, validation_alias=AliasChoices("candidates", "choices")
    )
    set: Name | None = Field(None, description="A set's name, or one of its words, in place of `candidates`.")
    method: Name | None = Field(None, description=f"One of {', '.join(choose.METHODS)}.")


class SuggestBody(SentenceBody):
    model_config = _example(text="She [purchased] a ticket.")

    method: Name | None = Field(None, description=f"One of {', '.join(suggest.METHODS)}.")
    top: Top = 10
    simpler: bool = False
    level: Name | None = Field(None, description="Offer only the words up to this level.")


class DocumentBody(Body):
    text: str = Field(max_length=MAX_DOCUMENT_CHARS)
    markdown: bool = False


class CheckBody(DocumentBody):
    model_config = _example(text="I drank powerful coffee.")

    repeats: bool = Field(False, description="Instead, offer alternatives for repeated words.")
    ignore: Terms = []


class SimplifyBody(DocumentBody):
    model_config = _example(text="The meeting will commence at nine.", level="B1")

    level: Name = Field(min_length=1, description="HSK1 to HSK7, N5 to N1, or A1 to C2.")
    keep: Terms = []


class CompareBody(Body):
    model_config = _example(words=["strong", "powerful"])

    words: list[Name] = Field(min_length=compare.FEWEST_WORDS, max_length=MAX_TERMS)
    top: Top = 5


class SearchBody(Body):
    model_config = _example(query="strong|powerful coffee")

    query: str = Field(max_length=search.MAX_QUERY_CHARS)
    top: Top = 10


def invalid(error: Mapping[str, Any]) -> RefusalError:
    """One of pydantic's errors as a refusal. It does not quote the value."""
    kind, path = error["type"], error["loc"][1:]
    if kind == "json_invalid" or not path:
        return RefusalError(400, "the body must be a JSON object, sent as application/json", "body")
    field = str(path[0])[:MAX_TERM_CHARS]
    if kind in ("string_too_long", "too_long"):
        unit = "items" if kind == "too_long" else "characters"
        return RefusalError(413, f"{field} has over {error['ctx']['max_length']:,} {unit}; send less", field)
    if kind == "extra_forbidden":
        return RefusalError(422, f"there is no field {field}; /openapi.json lists the fields", field)
    return RefusalError(422, f"{field}: {error['msg'].lower()}", field)


# How the library's messages about each field begin.
_OPENINGS = {
    "lang": r"unknown language|.* --lang\b",
    "method": "unknown method",
    "level": r"unknown level|.* is a level of",
    "set": "no set is named",
    "start": "the span|give both start",
    "candidates": r"(a|the|give at least two) candidate",
}


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Turn the library's bad input into a refusal that names a field: this one, unless it speaks of another."""
    try:
        yield
    except InputError as error:
        named = (other for other, opening in _OPENINGS.items() if re.match(opening, str(error)))
        raise RefusalError(422, str(error).replace("--lang", "lang"), next(named, field)) from None
