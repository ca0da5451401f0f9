"""The page's files, and what it asks besides the verbs."""

import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import PurePath

from fastapi import APIRouter, Response

from wordfit._version import __version__
from wordfit.documents import Document, chunks, language_of
from wordfit.languages import LANGUAGES, Pos, get_language
from wordfit.tasks.resources import Resources
from wordfit.web.bodies import DocumentBody, blaming
from wordfit.web.replies import RefusalError, json_response
from wordfit.web.verbs import REFUSALS, Service

# Spelt out, because on Windows the standard table comes from the registry, which may call a script text/plain.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@dataclass(frozen=True, slots=True)
class LanguageStatus:
    code: str
    name: str
    levels: tuple[str, ...]
    loaded: bool
    indexed: bool


@dataclass(frozen=True, slots=True)
class Status:
    version: str
    languages: tuple[LanguageStatus, ...]


@dataclass(frozen=True, slots=True)
class Words:
    lang: str | None
    tag: str | None
    """For HTML's `lang`, as `zh-Hant`."""
    spans: tuple[tuple[int, int], ...]


def routes(service: Service) -> APIRouter:
    router, resources = APIRouter(tags=["page"], responses=REFUSALS), service.fit.resources

    @router.get("/status", response_model=Status)
    async def status() -> Response:
        """Each language's levels, and whether its model is loaded and it has an index."""
        languages = (
            LanguageStatus(
                one.code, one.name, one.levels, one in resources.encoders, bool(resources.index_path(one))
            )
            for one in LANGUAGES.values()
        )
        return json_response(Status(__version__, tuple(languages)))

    @router.post("/words", response_model=Words)
    async def words(body: DocumentBody) -> Response:
        """A text's language, and where its words start and end. It loads no model."""
        lane = service.lanes.pick("words", body.text, body.lang)
        with blaming("text"):
            return await lane.run(lambda: json_response(_words(resources, body)))

    return router


def _words(resources: Resources, body: DocumentBody) -> Words:
    document = Document(body.text, body.markdown)
    language = language_of(document, get_language(body.lang) if body.lang else resources.fixed_language)
    if language is None:
        return Words(None, None, ())
    letter = re.compile(f"[{language.alphabet}]")
    spans = (
        sentence.span(token.start, token.end)
        for chunk in chunks(document, language)
        for sentence in chunk
        for token in language.tokenize(sentence.text)
        if token.pos is not Pos.PUNCTUATION and letter.search(token.key)
    )
    return Words(language.code, language.tag(body.text), tuple(filter(None, spans)))


def file_routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)
    shipped = {file.name: file for file in files(__package__).joinpath("static").iterdir()}

    @router.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in shipped:
            raise RefusalError(404, "the page has no such file")
        return Response(shipped[name].read_bytes(), media_type=_MEDIA_TYPES.get(PurePath(name).suffix))

    @router.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return await static("index.html")

    return router
