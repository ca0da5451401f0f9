"""The JSON API: a route for each verb."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, RootModel

from wordfit.corpus.evidence import Evidence
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import only
from wordfit.tasks.choose import Choice
from wordfit.tasks.compare import Comparison
from wordfit.tasks.findings import Finding
from wordfit.tasks.search import Matches
from wordfit.tasks.sets import WordSet
from wordfit.tasks.simplify import Simplified, SimplifiedChunk
from wordfit.tasks.suggest import Suggestion
from wordfit.tasks.thresholds import Thresholds
from wordfit.web.bodies import (
    CheckBody,
    ChooseBody,
    CompareBody,
    SearchBody,
    SimplifyBody,
    SuggestBody,
    blaming,
)
from wordfit.web.lanes import Lanes
from wordfit.web.replies import RefusalError, json_response

_MANY_CANDIDATE_CHARS = 200


@dataclass(frozen=True, slots=True)
class Service:
    """What the routes share: the library, the queues, and the settings that the server was started with."""

    fit: WordFit
    lanes: Lanes
    ignore: Sequence[str] = ()
    thresholds: Thresholds | None = None


class Problem(BaseModel):
    error: str
    field: str | None


REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The cause and the fix, and the field that is at fault"},
    503: {"model": Problem, "description": "The queue is full"},
}


def _described(name: str, result: Any) -> Any:
    """A model of a result for OpenAPI. The results name `Evidence` without importing it, as it is slow to load."""
    model: Any = type(name, (RootModel[result],), {})
    model.model_rebuild(_types_namespace={"Evidence": Evidence})
    return model


def routes(service: Service) -> APIRouter:
    router, fit, lanes = APIRouter(tags=["verbs"], responses=REFUSALS), service.fit, service.lanes

    @router.post("/choose", response_model=_described("ChooseResult", Choice))
    async def choose(body: ChooseBody) -> Response:
        """Rank candidates for the gap (`___`) in a text."""
        if body.set and body.candidates:
            raise RefusalError(422, "give either candidates or set", "set")
        words = " ".join(body.candidates)
        lane = lanes.pick(
            "choose", f"{words} {body.text}", body.lang, is_long=len(words) > _MANY_CANDIDATE_CHARS
        )
        row, options = {"id": None, **body.model_dump()}, {"method": body.method}
        with blaming("text"):
            return json_response(only([await lane.run_with_others(fit.choose_many, row, options)]))

    @router.post("/suggest", response_model=_described("SuggestResult", Suggestion))
    async def suggest(body: SuggestBody) -> Response:
        """Substitutes for the target (`[word]`) in a text."""
        lane = lanes.pick("suggest", body.text, body.lang)
        row = {"id": None, **body.model_dump()}
        options = body.model_dump(include={"method", "top", "simpler", "level"})
        with blaming("text"):
            return json_response(only([await lane.run_with_others(fit.suggest_many, row, options)]))

    @router.post("/check", response_model=_described("CheckResult", list[Finding]))
    async def check(body: CheckBody, request: Request) -> Response:
        """The wrongly chosen words of a document, in order."""
        body.ignore += service.ignore
        steps = fit.check_chunks(**body.model_dump(), thresholds=service.thresholds)
        lane = lanes.pick("check", body.text, body.lang)
        with blaming("text"):
            chunks = await lane.run_in_steps(steps, request.is_disconnected)
        return json_response(chain(*chunks))

    @router.post("/simplify", response_model=_described("SimplifyResult", Simplified))
    async def simplify(body: SimplifyBody, request: Request) -> Response:
        """A document with its hard words replaced where that is safe, and a list of them all."""

        def steps() -> Iterator[SimplifiedChunk]:
            # A generator, so that the model loads in the lane's thread.
            yield from fit.simplify_chunks(**body.model_dump())

        lane = lanes.pick("simplify", body.text, body.lang)
        with blaming("text"):
            return json_response(
                Simplified.of(body.text, await lane.run_in_steps(steps(), request.is_disconnected))
            )

    @router.post("/compare", response_model=Comparison)
    async def compare(body: CompareBody) -> Response:
        """How the use of two to five words differs. It needs an index."""
        lane = lanes.pick("compare", " ".join(body.words), body.lang)
        with blaming("words"):
            return json_response(await lane.run(lambda: fit.compare(**body.model_dump())))

    @router.post("/search", response_model=Matches)
    async def search(body: SearchBody) -> Response:
        """The phrases of a corpus that fit a query with `_`, `a|b` or `~word`. It needs an index."""
        lane = lanes.pick("search", body.query, body.lang)
        with blaming("query"):
            return json_response(await lane.run(lambda: fit.search(**body.model_dump())))

    @router.get("/sets", response_model=list[WordSet])
    async def sets() -> Response:
        """The sets of near-synonyms that `choose` knows by name."""
        return json_response(fit.sets())

    return router
