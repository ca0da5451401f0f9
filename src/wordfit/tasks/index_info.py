"""What an index holds, and whether it is whole. Neither needs the index to be opened."""

from dataclasses import dataclass
from pathlib import Path

from wordfit.corpus.manifest import BY_NOUN, NGRAMS, VERSION, Manifest, check_files, read_manifest
from wordfit.files.text import Source
from wordfit.progress import progress_bar


@dataclass(frozen=True, slots=True)
class IndexInfo:
    path: str
    format: int
    lang: str
    kind: str
    """`text` or `tables`."""
    tokenizer: str
    tokens: int
    sentences: int
    words: int
    """How many are distinct."""
    ngrams: tuple[int, ...]
    """The rows of its table, by length from 1. Of text, longer n-grams that were seen once are not among them."""
    frames: int
    """How many distinct triples of noun, case and predicate it has."""
    frames_from: str
    """`rules` or `file`."""
    shards: int
    bytes: int
    only_words: tuple[str, ...] = ()


def describe(path: Path, manifest: Manifest) -> IndexInfo:
    ngrams = manifest.tables[NGRAMS]
    return IndexInfo(
        str(path),
        VERSION,
        manifest.language,
        manifest.kind,
        manifest.tokenizer,
        manifest.tokens,
        manifest.sentences,
        ngrams.rows[0] - bool(manifest.sentences),
        tuple(ngrams.rows),
        manifest.tables[BY_NOUN].rows[-1],
        "file" if manifest.frame_files else "rules",
        len(manifest.shards or ngrams.parts),
        sum(stored.bytes for stored in manifest.files.values()),
        tuple(manifest.only_words),
    )


def index_info(folder: Source) -> IndexInfo:
    """Describe an index, having checked that its files are there and of the right sizes."""
    manifest = read_manifest(Path(folder))
    check_files(Path(folder), manifest)
    return describe(Path(folder), manifest)


def verify_index(folder: Source, *, progress: bool = False) -> IndexInfo:
    """Describe an index, having checked every file against its checksum."""
    manifest = read_manifest(Path(folder))
    info = describe(Path(folder), manifest)
    with progress_bar("Verifying", unit="B", total=info.bytes, show=progress) as bar:
        check_files(Path(folder), manifest, checksums=True, done=bar.update)
    return info
