"""The manifest: the one file of an index that ever changes. It names all the others."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordfit.errors import ResourceError
from wordfit.files.atomic import write_atomically

FORMAT, VERSION = "wordfit-index", 1
MANIFEST, DATA, LOCK = "manifest.json", "data", "wordfit.lock"
TEXT, TABLES = "text", "tables"
NGRAMS, ENDS, BY_NOUN, BY_PREDICATE = "ngrams", "ends", "by-noun", "by-predicate"
OWN_FILE = re.compile(r"[0-9a-f]{20,32}\.[a-z-]+\.(?:cols|input|done)")
GIVEN = "given"
"""The tokeniser of text that came already cut into words."""
ORDER = 5
"""The longest n-grams that `pmi` and `ngram` read, and that a text index keeps a table of."""
CUTOFF = 2
"""The stored missing counts are those of n-grams that are rarer than this. `ngram` can apply any other."""


@dataclass(frozen=True, slots=True)
class Stored:
    bytes: int
    sha256: str

    def matches(self, path: Path) -> bool:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True, slots=True)
class ShardEntry:
    file: str
    tokens: int
    sentences: int
    tokenizer: str


@dataclass(frozen=True, slots=True)
class TableEntry:
    parts: list[str]
    bounds: list[int]
    """The number of each part's first word, and then the size of the vocabulary."""
    floor: int
    rows: list[int]
    """How many rows there are of each length."""
    total: int


@dataclass(frozen=True, slots=True)
class Manifest:
    language: str
    kind: str
    tokenizer: str
    tokens: int
    sentences: int
    words: str
    lemmas: str
    tables: dict[str, TableEntry]
    shards: list[ShardEntry]
    frame_files: list[str]
    """Frames that the user gave. If there are any, those that the rules found are not used."""
    only_words: list[str]
    files: dict[str, Stored]

    def named(self) -> list[str]:
        """The files that the index needs."""
        parts = [part for table in self.tables.values() for part in table.parts]
        return [self.words, self.lemmas, *self.frame_files, *(shard.file for shard in self.shards), *parts]

    def write(self, folder: Path) -> None:
        content = {"format": FORMAT, "version": VERSION, **asdict(self)}
        content["sha256"] = _checksum(content)
        write_atomically(folder / MANIFEST, json.dumps(content, ensure_ascii=False, indent=1).encode())


def _checksum(content: dict[str, Any]) -> str:
    fields = {name: value for name, value in content.items() if name != "sha256"}
    return hashlib.sha256(json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def damaged(folder: Path, fault: str) -> ResourceError:
    return ResourceError(f"the index {folder} is damaged: {fault}; build it again or restore a copy")


def is_index(folder: Path) -> bool:
    """Whether a folder holds an index of ours, whole or not."""
    if (folder / LOCK).is_file():
        return True
    return (folder / MANIFEST).is_file() and FORMAT.encode() in (folder / MANIFEST).read_bytes()[:100]


def read_manifest(folder: Path) -> Manifest:
    try:
        if not is_index(folder):
            what = "is not an index" if folder.exists() else "does not exist"
            raise ResourceError(f"{folder} {what}; make an index with `wordfit index build`")
        content = json.loads((folder / MANIFEST).read_bytes())
        if content["version"] > VERSION:
            raise NewerIndexError(
                f"the index {folder} has format {content['version']}, and this wordfit reads up to "
                f"{VERSION}; upgrade wordfit"
            )
        if content["sha256"] != _checksum(content):
            raise damaged(folder, f"{MANIFEST} does not match its checksum")
        return _parse(content)
    except FileNotFoundError:
        raise ResourceError(f"the index {folder} is unfinished; run its build again to resume it") from None
    except OSError as error:
        raise ResourceError(f"cannot read the index {folder}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise damaged(folder, f"{MANIFEST} cannot be read") from None


class NewerIndexError(ResourceError):
    """The index was written by a later release."""


def _parse(content: dict[str, Any]) -> Manifest:
    fields = {name: content[name] for name in Manifest.__dataclass_fields__}
    fields["tables"] = {name: TableEntry(**table) for name, table in content["tables"].items()}
    fields["shards"] = [ShardEntry(**shard) for shard in content["shards"]]
    fields["files"] = {name: Stored(**stored) for name, stored in content["files"].items()}
    found = Manifest(**fields)
    if not set(found.named()) <= set(found.files) or not all(map(OWN_FILE.fullmatch, found.files)):
        raise ValueError("unknown file")
    for table in (*found.tables.values(), *(found.tables[name] for name in (NGRAMS, BY_NOUN, BY_PREDICATE))):
        if not table.rows or len(table.bounds) != len(table.parts) + 1:
            raise ValueError("broken table")
    return found


def check_files(
    folder: Path, manifest: Manifest, *, checksums: bool = False, done: Callable[[int], object] = int
) -> None:
    """Refuse an index with a file that is missing, of the wrong size or, if asked, changed."""
    for name, stored in manifest.files.items():
        path = folder / DATA / name
        try:
            if (size := path.stat().st_size) != stored.bytes:
                raise damaged(folder, f"{DATA}/{name} has {size:,} bytes and should have {stored.bytes:,}")
            if checksums and not stored.matches(path):
                raise damaged(folder, f"{DATA}/{name} does not match its checksum")
        except OSError as error:
            raise damaged(folder, f"{DATA}/{name}: {error.strerror}") from None
        done(stored.bytes)
