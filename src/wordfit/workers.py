"""Where work runs: in this process, in a process for each core, or on a Dask cluster."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from types import TracebackType
from typing import Any, Self, TypeVar

from wordfit.errors import InputError, ResourceError

T = TypeVar("T")

_CORES = os.cpu_count() or 1
_OBJECTS_A_COLLECTION = 200_000
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Each task needs what the last one freed. If glibc gives that back, page faults take a tenth of the time.
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": str(1 << 30),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
}


def shares(size: int, least: int) -> list[tuple[int, int]]:
    """`size` items as a stretch for each core, but with `least` or more in each."""
    count = min(size // least, _CORES) or 1
    return list(pairwise(size * share // count for share in range(count + 1)))


def in_threads(function: Callable[..., T], *arguments: Sequence[Any]) -> list[T]:
    """`map` on every core, for functions that spend their time in compiled code."""
    threads = min(len(arguments[0]), _CORES)
    if threads < 2:
        return list(map(function, *arguments))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, *arguments))


class Workers:
    """Runs each call at once, in this process, until `start` is called: small jobs need no more."""

    def __init__(self, count: int | None = None) -> None:
        if count is not None and count < 1:
            raise InputError("--workers must be 1 or more")
        if count is None:
            import loky

            count = loky.cpu_count()
        self.count: int = count
        self._executor: Executor | None = None

    def start(self, prepare: Callable[..., object], *arguments: Any) -> None:
        """Start the processes, and have them call `prepare` while this one gets their work ready."""
        if self._executor is None and self.count > 1:
            import loky

            # Unlike the standard library's processes, loky's do not run the caller's script again.
            self._executor = loky.ProcessPoolExecutor(
                self.count,
                initializer=_begin,
                initargs=(os.getpid(), prepare, arguments),
                env=_ENVIRONMENT,
            )
            with _deaf_to_interrupts():
                self._executor.submit(int)

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        if self._executor is None:
            future.set_result(function(*arguments))
            return future
        try:
            return self._executor.submit(function, *arguments)
        except BrokenExecutor as error:
            future.set_exception(error)
            return future

    def result(self, future: Future[T]) -> T:
        try:
            return future.result()
        except (BrokenExecutor, MemoryError):
            raise ResourceError(
                "a worker was killed or ran out of memory; run the command again, with a lower --memory"
            ) from None

    def stop(self) -> None:
        """Give up the work that is not done."""
        executor: Any = self._executor
        self._executor = None
        if executor is not None:
            executor.shutdown(kill_workers=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.stop()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes that start within inherit this, so Ctrl-C during their imports prints no traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler or signal.SIG_DFL)


def _begin(parent: int, prepare: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports it, and stops its workers.
    if os.getppid() == parent:
        threading.Thread(target=watch, daemon=True).start()
    prepare(*arguments)
    gc.freeze()  # A task makes many objects and few cycles, so collections would mostly waste time.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
