"""Writes that leave the old file whole unless the new one is complete."""

import os
import shutil
import uuid
from pathlib import Path

from wordfit.errors import InputError


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file at `path`, or the file that it links to, keeping its permissions."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
