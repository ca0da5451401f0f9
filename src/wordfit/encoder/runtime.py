"""ONNX Runtime sessions, and the threads that run them."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from wordfit.errors import InputError, ResourceError
from wordfit.lazy import Loaded

T = TypeVar("T")
R = TypeVar("R")

# One short sentence has too little work for more threads than this.
_MOST_THREADS_A_PASS = 4
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Sessions:
    """A lone pass is spread over the cores, for a quick answer. Many passes get a core each, which wastes none."""

    def __init__(self, device: str) -> None:
        self._cores = core_count()
        self._open: Loaded[tuple[Path, int], Any] = Loaded(lambda key: open_session(*key, device))
        self._thread = threading.local()
        self._pool = ThreadPoolExecutor(
            self._cores, "encoder", lambda: setattr(self._thread, "is_worker", True)
        )

    def __getitem__(self, graph: Path) -> Any:
        return self._open[graph, 1 if self._in_pool else min(self._cores, _MOST_THREADS_A_PASS)]

    def map(self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        if len(items) < 2 * self._cores or self._in_pool:
            return [work(item) for item in items]
        return list(self._pool.map(work, items))

    @property
    def _in_pool(self) -> bool:
        return hasattr(self._thread, "is_worker")


def check_device(device: str) -> None:
    if device not in _PROVIDERS:
        raise InputError(f"unknown device {device!r}; use {' or '.join(_PROVIDERS)}")
    if _PROVIDERS[device] not in _runtime().get_available_providers():
        raise ResourceError(f"this ONNX Runtime cannot use {device}; install onnxruntime-gpu in its place")


def open_session(graph: Path, threads: int, device: str) -> Any:
    runtime = _runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = threads
    # The graphs are written with their operators already fused.
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = runtime.InferenceSession(graph, options, providers=[_PROVIDERS[device]])
    if _PROVIDERS[device] not in session.get_providers():
        raise ResourceError(f"{device} could not be started; check the driver, or leave out --device")
    return session


def _runtime() -> Any:
    # Official builds report usage over the network unless this is set before they start.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
