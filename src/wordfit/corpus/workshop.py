"""Where an index is written: one writer at a time, by tasks that can run anywhere and need not run twice.

A task reads files in the index's folder and writes new ones there, named by a hash of what it was given. It
leaves a receipt, so a build that is run again skips it. No file of the present index is touched until the
new manifest has replaced the old one.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import filelock

from wordfit._version import __version__
from wordfit.corpus.columns import SUFFIX, Columns, Writer, writing
from wordfit.corpus.manifest import (
    DATA,
    LOCK,
    MANIFEST,
    OWN_FILE,
    Manifest,
    NewerIndexError,
    Stored,
    is_index,
    read_manifest,
)
from wordfit.errors import InputError, ResourceError
from wordfit.workers import Workers


@dataclass
class Task:
    """What a task's function is given, and what comes back from it."""

    folder: Path
    name: str
    files: dict[str, Stored] = field(default_factory=dict)
    result: Any = None
    """What the function returned, after a trip through JSON."""
    resumed: bool = False

    def file(self, role: str) -> str:
        return f"{self.name}.{role}{SUFFIX}"

    @property
    def input(self) -> Path:
        return self.folder / f"{self.name}.text.input"

    @property
    def receipt(self) -> Path:
        return self.folder / f"{self.name}.task.done"

    def read(self, name: str) -> Columns:
        return Columns(self.folder / name)

    @contextmanager
    def write(self, role: str) -> Iterator[Writer]:
        path = self.folder / self.file(role)
        with writing(path) as writer:
            yield writer
        self.files[path.name] = Stored(path.stat().st_size, writer.digest.hexdigest())

    def recall(self) -> bool:
        """Take up the work of an earlier run, if all of it reached the disk."""
        try:
            files, self.result = json.loads(self.receipt.read_bytes())
            self.files = {name: Stored(**stored) for name, stored in files.items()}
            return all(stored.matches(self.folder / name) for name, stored in self.files.items())
        except (OSError, ValueError, TypeError):
            return False


def _perform(task: Task, function: Callable[..., Any], arguments: Sequence[Any]) -> Task:
    if not task.folder.is_dir():
        raise ResourceError(f"a worker cannot see {task.folder.parent}; put the index on shared storage")
    task.resumed = task.recall()
    if not task.resumed:
        task.files = {}
        result = function(task, *arguments)
        receipt = json.dumps([{name: asdict(stored) for name, stored in task.files.items()}, result])
        task.receipt.write_text(receipt)
        task.result = json.loads(receipt)[1]
    return task


class Workshop:
    def __init__(self, path: Path, workers: Workers) -> None:
        self.path, self.workers = path, workers
        self.files: dict[str, Stored] = {}
        self._folder = path.resolve() / DATA
        self._running: dict[Future[Task], Callable[[], object]] = {}
        self._submitted = self.resumed = 0
        old = path / MANIFEST
        self._salt = hashlib.sha256(old.read_bytes() if old.exists() else b"").hexdigest()

    def submit(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        text: bytes | None = None,
        done: Callable[[], object] = int,
    ) -> Future[Task]:
        """Have `function(task, *arguments)` called, with `text` in `task.input`. Waits for a free worker."""
        self._submitted += 1
        given = (self._salt, __version__, self._submitted, function.__name__, arguments)
        digest = hashlib.sha256(ascii(given).encode())
        digest.update(text or b"")
        task = Task(self._folder, digest.hexdigest()[:20])
        if text is not None:
            task.input.write_bytes(text)
        self.wait(2 * self.workers.count - 1)
        future = self.workers.submit(_perform, task, function, arguments)
        self._running[future] = done
        return future

    def read(self, name: str) -> Columns:
        return Columns(self._folder / name)

    def wait(self, left: int = 0) -> None:
        """Wait until at most `left` tasks are unfinished. Raises what a task raised."""
        while len(self._running) > left or any(future.done() for future in self._running):
            for future in wait(self._running, return_when=FIRST_COMPLETED).done:
                task = self.workers.result(future)
                task.input.unlink(missing_ok=True)
                self.files |= task.files
                self.resumed += task.resumed
                self._running.pop(future)()

    def commit(self, manifest: Manifest) -> None:
        for name in manifest.files:
            _sync(self._folder / name)
        _sync(self._folder)
        manifest.write(self.path)
        _sync(self.path)
        self.sweep(lambda name: name not in manifest.files)

    def sweep(self, unwanted: Callable[[str], bool]) -> None:
        for path in self._folder.iterdir():
            if OWN_FILE.fullmatch(path.name) and unwanted(path.name):
                with suppress(OSError):  # Windows keeps a file that a reader has open.
                    path.unlink()


def _sync(path: Path) -> None:
    if os.name == "posix" or path.is_file():
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR if os.name == "nt" else 0)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def open_workshop(path: Path, workers: Workers) -> Iterator[Workshop]:
    """Lock a folder that is new, empty or an index. If the work fails, its finished tasks are kept."""
    try:
        existed = path.exists()
        if existed and not is_index(path) and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path} exists and is not an index; give --out a new or empty folder")
        try:
            read_manifest(path)
        except NewerIndexError:
            raise
        except ResourceError:
            pass
        path.mkdir(parents=True, exist_ok=True)
        (path / LOCK).touch()
        with filelock.FileLock(path / LOCK, timeout=0, preserve_lock_file=True):
            (path / DATA).mkdir(exist_ok=True)
            shop = Workshop(path, workers)
            try:
                yield shop
            except BaseException:
                workers.stop()
                shop.sweep(lambda name: name.endswith((".input", f".draft{SUFFIX}")))
                if not (path / MANIFEST).exists():
                    with suppress(OSError):  # It stops at the first step if there is anything to resume.
                        (path / DATA).rmdir()
                        (path / LOCK).unlink()
                        if not existed:
                            path.rmdir()
                raise
    except filelock.Timeout:
        raise ResourceError(f"another wordfit is writing the index {path}; wait for it to finish") from None
    except OSError as error:
        raise ResourceError(
            f"cannot write the index {path}: {error.strerror or error}; any index there is unchanged"
        ) from None
