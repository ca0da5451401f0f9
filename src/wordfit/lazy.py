"""Things that are slow to load: made on first use, once, whichever thread asks."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Loaded(Generic[K, V]):
    """A mapping that calls `load` for a missing key. Loading one key does not hold up the others."""

    def __init__(self, load: Callable[[K], V]) -> None:
        self._load = load
        self._values: dict[K, V] = {}
        self._locks: dict[K, threading.Lock] = {}

    def __getitem__(self, key: K) -> V:
        if key not in self._values:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._values:
                    self._values[key] = self._load(key)
        return self._values[key]

    def __contains__(self, key: K) -> bool:
        return key in self._values
