"""What wordfit keeps on this machine."""

import platform
from dataclasses import dataclass
from pathlib import Path

from wordfit._version import __version__
from wordfit.files.cache import cache_folder
from wordfit.languages import LANGUAGES
from wordfit.tasks.resources import installed_indexes

_PACKAGES = (
    "onnxruntime",
    "tokenizers",
    "numpy",
    "numba",
    "rjieba",
    "sudachipy",
    "sudachidict_core",
    "wordfreq",
)
_KINDS = {"models": "model", "lexicons": "dictionary"}


@dataclass(frozen=True, slots=True)
class Stored:
    kind: str
    """`download`, `model`, `dictionary`, `cache` or `index`. All but an index are made again if deleted."""
    path: str
    bytes: int


@dataclass(frozen=True, slots=True)
class Installation:
    versions: dict[str, str]
    stored: tuple[Stored, ...]


def installation() -> Installation:
    from importlib.metadata import version

    from huggingface_hub.constants import HF_HUB_CACHE

    versions = {"wordfit": __version__, "python": platform.python_version()} | {
        p: version(p) for p in _PACKAGES
    }
    models = (language.default_model.replace("/", "--") for language in LANGUAGES.values())
    folders = [("download", Path(HF_HUB_CACHE, f"models--{model}")) for model in models]
    for section in sorted(cache_folder().glob("*")):
        kind = _KINDS.get(section.name)
        folders += [(kind, folder) for folder in sorted(section.iterdir())] if kind else [("cache", section)]
    folders += [("index", folder) for folder in installed_indexes()]
    return Installation(
        versions, tuple(Stored(kind, str(at), _size(at)) for kind, at in folders if at.is_dir())
    )


def _size(folder: Path) -> int:
    """A file that is linked to twice counts once."""
    return sum(
        file.stat().st_size for file in {file.resolve() for file in folder.rglob("*") if file.is_file()}
    )
