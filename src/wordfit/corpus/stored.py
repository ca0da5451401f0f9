"""An index's files, mapped."""

from pathlib import Path

from wordfit.corpus.columns import Columns, allow_open_files
from wordfit.corpus.manifest import DATA, Manifest, check_files, damaged, read_manifest
from wordfit.errors import ResourceError


def open_files(folder: Path) -> tuple[Manifest, dict[str, Columns]]:
    """One version of an index. Mapped files stay readable after a writer has replaced them."""
    manifest = read_manifest(folder)
    while True:
        try:
            check_files(folder, manifest)
            allow_open_files(len(manifest.files))
            return manifest, {name: _mapped(folder, name) for name in manifest.files}
        except ResourceError:
            tried, manifest = manifest, read_manifest(folder)
            if manifest == tried:
                raise


def _mapped(folder: Path, name: str) -> Columns:
    try:
        return Columns(folder / DATA / name)
    except OSError as error:
        raise ResourceError(f"cannot read {folder / DATA / name}: {error.strerror}") from None
    except ValueError:
        raise damaged(folder, f"{DATA}/{name} cannot be read") from None
