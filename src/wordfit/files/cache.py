"""Folders that are slow to make and safe to lose: built once, under a lock, and checked on every use."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs

from wordfit.errors import ResourceError

_RECEIPT = "receipt.json"


def cache_folder() -> Path:
    return Path(os.environ.get("WORDFIT_CACHE") or platformdirs.user_cache_path("wordfit"))


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder of this name. If it is missing or damaged, `build` first fills an empty one."""
    folder = cache_folder() / name
    if _is_whole(folder):
        return folder
    from filelock import FileLock

    draft = folder.with_name(f"{folder.name}.draft")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if _is_whole(folder):
                return folder
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                build(draft)
                _write_receipt(draft)
                shutil.rmtree(folder, ignore_errors=True)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise ResourceError(
            f"cannot write the cache in {folder.parent}: {error.strerror or error}; "
            "set WORDFIT_CACHE to another folder"
        ) from None
    return folder


def _write_receipt(folder: Path) -> None:
    receipt = {}
    for path in folder.iterdir():
        with path.open("r+b") as stream:
            os.fsync(stream.fileno())
        receipt[path.name] = [path.stat().st_size, path.stat().st_mtime_ns, sha256(path)]
    (folder / _RECEIPT).write_text(json.dumps(receipt), encoding="utf-8")


def _is_whole(folder: Path) -> bool:
    """Sizes are always compared; a checksum only if the file was written to since, which keeps starts quick."""
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
        for name, (size, written, checksum) in receipt.items():
            found = (folder / name).stat()
            if found.st_size != size or (found.st_mtime_ns != written and sha256(folder / name) != checksum):
                return False
    except (OSError, ValueError, TypeError, AttributeError):
        return False
    return bool(receipt)
