"""Workers on a Dask cluster. They need the same wordfit, and the same files under the same paths."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from types import TracebackType
from typing import Any, TypeVar

from wordfit._version import __version__
from wordfit.errors import InputError, ResourceError
from wordfit.workers import Workers

T = TypeVar("T")

_PATIENCE_SECONDS = 10


class Cluster(Workers):
    """Dask gives a lost worker's tasks to the others."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise ResourceError("--scheduler needs Dask; run `pip install 'wordfit[cluster]'`") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        self._lost = (CancelledError, distributed.KilledWorker)
        try:
            # A client that is given a malformed address cannot be closed, so that is ruled out first.
            distributed.comm.get_address_host_port(distributed.comm.resolve_address(address))
            self._client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise InputError(f"no Dask scheduler answers at {address}; check --scheduler") from None
        try:
            self._check_workers()
        except BaseException:
            self._client.close()
            raise
        super().__init__(sum(self._client.nthreads().values()))
        self._executor = self._client.get_executor(pure=False)

    def _check_workers(self) -> None:
        def release() -> str:  # Nested, so that it travels by value to a worker that lacks wordfit.
            from wordfit._version import __version__

            return __version__

        try:
            self._client.wait_for_workers(1, timeout=3 * _PATIENCE_SECONDS)
        except TimeoutError:
            raise ResourceError(f"the scheduler at {self._address} has no workers; start some") from None
        for worker, found in self._client.run(release, on_error="return").items():
            if found != __version__:
                raise ResourceError(f"the Dask worker {worker} lacks wordfit {__version__}; install it there")

    def start(self, prepare: Callable[..., object], *arguments: Any) -> None:
        """They are running already."""

    def result(self, future: Future[T]) -> T:
        try:
            return super().result(future)
        except self._lost:
            raise ResourceError(
                f"the cluster at {self._address} lost its scheduler or its workers; run the command again"
            ) from None

    def stop(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=False)
            self._executor = None

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.stop()
        self._client.close()
