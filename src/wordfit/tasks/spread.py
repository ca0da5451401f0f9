"""A batch of rows, answered on a Dask cluster by the same code that answers it here."""

import json
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import chunks

R = TypeVar("R")
A = TypeVar("A")

_ROWS = 256


class TravellingWordFit(WordFit):
    """It is sent to a worker as its settings, and each worker loads its models once for a run."""

    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__(**settings)
        self._papers = (json.dumps(settings), self.resources.index_home, uuid.uuid4().hex)

    def __reduce__(self) -> tuple[Callable[..., WordFit], tuple[Any, ...]]:
        return _arrive, self._papers


@lru_cache(maxsize=2)
def _arrive(settings: str, index_home: Path | None, _run: str) -> WordFit:
    fit = WordFit(**json.loads(settings))
    fit.resources.index_home = index_home
    return fit


@contextmanager
def spread(
    answer: Callable[[Iterable[R]], Iterator[A]], scheduler: str | None
) -> Iterator[Callable[[Iterable[R]], Iterator[A]]]:
    """`answer`, run on the scheduler's workers if there is one. Results keep the rows' order."""
    if not scheduler:
        yield answer
        return
    from wordfit.cluster import Cluster

    def answer_there(rows: Iterable[R]) -> Iterator[A]:
        running: deque[Future[list[A]]] = deque()
        for chunk in chunks(rows, _ROWS):
            running.append(cluster.submit(_answered, sent, chunk))
            if len(running) > 2 * cluster.count:
                yield from cluster.result(running.popleft())
        while running:
            yield from cluster.result(running.popleft())

    with Cluster(scheduler) as cluster:
        import cloudpickle

        sent = cloudpickle.dumps(answer)
        yield answer_there


def _answered(sent: bytes, rows: list[Any]) -> list[Any]:
    """Unpickled here, so that the scheduler loads nothing, and so that a refusal comes back as one."""
    return list(pickle.loads(sent)(rows))
