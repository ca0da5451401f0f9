"""LanguageTool's HTTP protocol, so that its editor plug-ins can show what `check` finds."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from wordfit._version import __version__
from wordfit.documents import Document, language_of
from wordfit.errors import InputError
from wordfit.languages import LANGUAGES, Edit, Language, apply_edits, get_language
from wordfit.tasks.findings import Finding
from wordfit.web.annotated import Annotated, Part, parts_of, utf16_length
from wordfit.web.bodies import MAX_DOCUMENT_CHARS
from wordfit.web.lanes import LONG_CHARS
from wordfit.web.replies import RefusalError, json_response
from wordfit.web.verbs import Service

# Clients ask only for what is listed. Regions make no difference to the answers; a language's first is its default.
_VARIANTS = {
    "en-US": "English (US)",
    "en-GB": "English (GB)",
    "en-AU": "English (Australian)",
    "en-CA": "English (Canadian)",
    "en-NZ": "English (New Zealand)",
    "en-ZA": "English (South African)",
    "ja-JP": "Japanese",
    "zh-CN": "Chinese",
    "zh-TW": "Chinese (Traditional)",
} | {language.code: language.name for language in LANGUAGES.values()}
_SOFTWARE = {
    "name": "wordfit",
    "version": __version__,
    "buildDate": "",
    "apiVersion": 1,
    "premium": False,
    "premiumHint": "",
    "status": "",
}
_FIELDS = {
    "text": "The text to check. Give this or `data`.",
    "data": 'JSON: `{"annotation": [{"text": "…"}, {"markup": "<p>", "interpretAs": "\\n\\n"}]}`.',
    "language": "A code from `/v2/languages`, or `auto`.",
    "preferredVariants": "With `auto`, the codes to report, parted by commas.",
    "level": "`picky` also reports repeated words.",
    "enabledRules": "Ids, parted by commas.",
    "disabledRules": "Ids, parted by commas.",
    "enabledCategories": "Ids, parted by commas.",
    "disabledCategories": "Ids, parted by commas.",
    "enabledOnly": "`true` turns off all that is not enabled.",
}
_FORM = {
    "type": "object",
    "required": ["language"],
    "properties": {name: {"type": "string", "description": about} for name, about in _FIELDS.items()},
}
_MOST_FIELDS, _CONTEXT_CHARS = 100, 40
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    description: str
    issue_type: str
    category: str
    category_name: str
    message: str
    repeats: bool

    def is_wanted(self, form: Mapping[str, str]) -> bool:
        def is_listed(state: str) -> bool:
            rules, categories = _listed(form, f"{state}Rules"), _listed(form, f"{state}Categories")
            return self.id in rules or self.category in categories

        # The browser add-on asks twice: for the rules that read one sentence, and for those that read the whole.
        if is_listed("disabled") or form.get("mode") == (
            "allButTextLevelOnly" if self.repeats else "textLevelOnly"
        ):
            return False
        is_default = not self.repeats or form.get("level") == "picky"
        return is_listed("enabled") or (is_default and form.get("enabledOnly") not in ("true", "yes"))


RULES = (
    Rule(
        id="WORDFIT_MISUSE",
        description="A near-synonym fits better",
        issue_type="grammar",
        category="COLLOCATIONS",
        category_name="Word choice",
        message="“{word}” does not seem to fit here. Did you mean “{best}”?",
        repeats=False,
    ),
    Rule(
        id="WORDFIT_REPEAT",
        description="A word is used again and again",
        issue_type="style",
        category="REPETITIONS_STYLE",
        category_name="Repeated words",
        message="“{word}” has come several times. “{best}” would fit too.",
        repeats=True,
    ),
)


def routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["LanguageTool"])
    form_body = {"requestBody": {"content": {"application/x-www-form-urlencoded": {"schema": _FORM}}}}

    @router.get("/languages")
    async def languages() -> Response:
        """The codes that `/v2/check` takes."""
        return json_response(
            {"name": name, "code": get_language(code).code, "longCode": code}
            for code, name in _VARIANTS.items()
        )

    @router.get("/maxtextlength", response_class=PlainTextResponse)
    async def max_text_length() -> str:
        """The most characters that `/v2/check` takes."""
        return str(MAX_DOCUMENT_CHARS)

    @router.get("/check", include_in_schema=False)
    @router.post("/check", openapi_extra=form_body)
    async def check_text(request: Request) -> Response:
        """Check a text as LanguageTool does. Offsets are UTF-16 units, and a refusal is plain text."""
        form = _form(request.scope["query_string"] + b"&" + await request.body())
        parts, given = _parts(form), _given_language(form)
        opening = "".join(part.read for part in parts[:LONG_CHARS])
        lane = service.lanes.pick(
            "check", opening, given.code if given else None, is_long=len(parts) > LONG_CHARS
        )
        text, language = await lane.run(lambda: _read(parts, given or service.fit.resources.fixed_language))
        chunks = await lane.run_in_steps(_matches(service, text, language, form), request.is_disconnected)
        return json_response(
            {
                "software": _SOFTWARE,
                "warnings": {"incompleteResults": False},
                "language": _reported(language, form),
                "matches": sorted((match for chunk in chunks for match in chunk), key=lambda m: m["offset"]),
            }
        )

    return router


def _form(encoded: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(encoded.decode(), True, errors="surrogatepass", max_num_fields=_MOST_FIELDS))
    except ValueError:
        raise RefusalError(400, f"send a form in UTF-8, with at most {_MOST_FIELDS} fields", "body") from None


def _listed(form: Mapping[str, str], field: str) -> list[str]:
    return form.get(field, "").replace(",", " ").split()


def _parts(form: Mapping[str, str]) -> list[Part]:
    if ("text" in form) == ("data" in form):
        raise RefusalError(400, "give either text or data, in a form", "text")
    field, parts = ("text", [Part(form["text"])]) if "text" in form else ("data", parts_of(form["data"]))
    if sum(len(part.read) for part in parts) > MAX_DOCUMENT_CHARS:
        raise RefusalError(413, f"it has over {MAX_DOCUMENT_CHARS:,} characters; send it in parts", field)
    return parts


def _given_language(form: Mapping[str, str]) -> Language | None:
    try:
        return None if form.get("language") == "auto" else get_language(form.get("language", ""))
    except InputError:
        raise RefusalError(400, f"give auto, or one of {', '.join(_VARIANTS)}", "language") from None


def _read(parts: Sequence[Part], given: Language | None) -> tuple[Annotated, Language]:
    text = Annotated(parts)
    try:
        return text, language_of(Document(text.text), given) or get_language(next(iter(_VARIANTS)))
    except InputError:
        raise RefusalError(400, "the text is not in Chinese, Japanese or English", "language") from None


def _reported(language: Language, form: Mapping[str, str]) -> Json:
    wanted = (form["language"], *_listed(form, "preferredVariants"), *_VARIANTS)
    code = next(code for code in wanted if code in _VARIANTS and get_language(code) is language)
    named = {"name": _VARIANTS[code], "code": code}
    return named | {"detectedLanguage": named | {"confidence": 1.0}}


def _matches(
    service: Service, text: Annotated, language: Language, form: Mapping[str, str]
) -> Iterator[list[Json]]:
    sentences = list(language.sentences(text.text))
    for rule in (rule for rule in RULES if rule.is_wanted(form)):
        for findings in service.fit.check_chunks(
            text.text,
            lang=language.code,
            repeats=rule.repeats,
            ignore=service.ignore,
            thresholds=service.thresholds,
        ):
            yield list(filter(None, (match(text, sentences, rule, found) for found in findings)))


def match(text: Annotated, sentences: Sequence[tuple[int, int]], rule: Rule, found: Finding) -> Json | None:
    """A client replaces one span, so it takes in any neighbour that must change (a, an), unless markup is between."""
    changes = [one.edits or (Edit(found.start, found.end, one.word),) for one in found.candidates]
    start, end = _reach([Edit(found.start, found.end, ""), *(edit for edits in changes for edit in edits)])
    if not text.place(start, end):
        start, end = found.start, found.end
    if not (place := text.place(start, end)):
        return None
    fitting = [edits for edits in changes if all(start <= edit.start and edit.end <= end for edit in edits)]
    first, last = sentences[bisect_right(sentences, found.start, key=lambda span: span[0]) - 1]
    return {
        "message": rule.message.format(
            word=found.word, best=_edited(text.text, *_reach(changes[0]), changes[0])
        ),
        "shortMessage": rule.category_name,
        "replacements": [{"value": _edited(text.text, start, end, edits)} for edits in fitting],
        "offset": place[0],
        "length": place[1],
        "context": _context(text.text, start, end),
        "sentence": text.text[first:last],
        "type": {"typeName": "Hint" if rule.repeats else "Other"},
        "rule": {
            "id": rule.id,
            "description": rule.description,
            "issueType": rule.issue_type,
            "category": {"id": rule.category, "name": rule.category_name},
        },
        "ignoreForIncompleteSentence": True,
        "contextForSureMatch": -1 if rule.repeats else 0,
    }


def _reach(edits: Sequence[Edit]) -> tuple[int, int]:
    return min(edit.start for edit in edits), max(edit.end for edit in edits)


def _edited(text: str, start: int, end: int, edits: Sequence[Edit]) -> str:
    return apply_edits(
        text[start:end], (Edit(edit.start - start, edit.end - start, edit.text) for edit in edits)
    )


def _context(text: str, start: int, end: int) -> Json:
    # Some clients read the context's offset in code points. Starting after any emoji makes the two counts agree.
    before = _ASTRAL.split(text[max(0, start - _CONTEXT_CHARS) : start])[-1]
    before = "..." * (len(before) < start) + before
    after = text[end : end + _CONTEXT_CHARS] + "..." * (end + _CONTEXT_CHARS < len(text))
    shown = re.sub("[\r\n]", " ", before + text[start:end] + after)
    return {"text": shown, "offset": len(before), "length": utf16_length(text[start:end])}
