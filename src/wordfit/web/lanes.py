"""Who waits for whom.

A lane is one thread with a bounded queue, and lanes run side by side. Each verb has one for each language, so a
model that is loading stops no other, and another for long requests, so that they stop no short one.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect

from wordfit.errors import InputError
from wordfit.files.tables import Row
from wordfit.tasks.resources import Resources
from wordfit.web.replies import RefusalError

T = TypeVar("T")

LONG_CHARS = 2000

AnswerMany = Callable[..., Iterable[T]]
"""`choose_many` or `suggest_many`."""


@dataclass(eq=False)
class _Question:
    row: Row
    options: dict[str, Any]
    answer: Any = None


class Lane:
    def __init__(self, capacity: int) -> None:
        self._capacity, self._taken = capacity, 0
        self._thread = ThreadPoolExecutor(1, "lane")
        self._questions: list[_Question] = []

    async def run(self, work: Callable[[], T]) -> T:
        with self._place():
            return await self._turn(work)

    async def run_in_steps(self, steps: Iterator[T], is_gone: Callable[[], Awaitable[bool]]) -> list[T]:
        """Go to the back of the queue after each step, and give up if the client has."""
        done: list[T] = []
        with self._place():
            while (step := await self._turn(lambda: next(steps, None))) is not None:
                if await is_gone():
                    raise ClientDisconnect
                done.append(step)
        return done

    async def run_with_others(self, many: AnswerMany[T], row: Row, options: dict[str, Any]) -> T:
        """Answer a row in one batch with those that came while it waited. A lone row waits for none."""
        question = _Question(row, options)
        self._questions.append(question)
        try:
            await self.run(partial(self._answer, many, question))
        finally:
            self._questions.remove(question)
        answer: T = question.answer
        return answer

    def _answer(self, many: AnswerMany[Any], question: _Question) -> None:
        def answer(batch: Sequence[_Question]) -> None:
            for one, found in zip(batch, many([one.row for one in batch], **question.options), strict=True):
                one.answer = found

        waiting = [one for one in self._questions.copy() if one.answer is None]
        alike = [one for one in waiting if one.options == question.options]
        if question in alike and len(alike) > 1:
            # If the batch fails, each row is tried alone, so that the error reaches only the client that caused it.
            with suppress(Exception):
                answer(alike)
        if question.answer is None:
            answer([question])

    def _turn(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self._thread.submit(work))

    @contextmanager
    def _place(self) -> Iterator[None]:
        if self._taken >= self._capacity:
            raise RefusalError(503, "the queue is full; try again in a moment", headers={"Retry-After": "1"})
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1


class Lanes:
    def __init__(self, resources: Resources, capacity: int) -> None:
        self._resources = resources
        self._lanes: defaultdict[Hashable, Lane] = defaultdict(lambda: Lane(capacity))

    def pick(self, verb: str, text: str, lang: str | None, *, is_long: bool = False) -> Lane:
        language = None
        # The verb has the last word on a text's language, and says what is wrong with it.
        with suppress(InputError):
            language = self._resources.language(text[:LONG_CHARS], lang)
        return self._lanes[verb, language, is_long or len(text) > LONG_CHARS]
