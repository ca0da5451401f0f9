"""Building, growing and checking indexes."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from pathlib import Path

from wordfit.corpus import sources
from wordfit.corpus.build import Builder
from wordfit.corpus.frame_files import read_frames
from wordfit.corpus.manifest import TEXT, Manifest, check_files, read_manifest
from wordfit.corpus.ngram_files import is_documentation
from wordfit.corpus.remote import wikipedia as wikipedia_address
from wordfit.corpus.sources import Piece
from wordfit.corpus.workshop import open_workshop
from wordfit.errors import InputError
from wordfit.files.groups import split_words
from wordfit.files.text import Source, read_lines
from wordfit.languages import Language, detect_language, get_language
from wordfit.languages.bulk import analyser_for
from wordfit.tasks.index_info import IndexInfo, describe
from wordfit.tasks.resources import index_home, wrong_language
from wordfit.workers import Workers

Sources = Source | Sequence[Source]

_SIZE = re.compile(r"(\d+(?:\.\d+)?)\s*([kmgt]?)i?b?", re.IGNORECASE)
_LEAST_MEMORY, _MOST_MEMORY = 1 << 12, 16 << 30
_SAMPLE_BYTES = 60_000
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildOptions:
    """How the work is done. Only `memory` changes the files that it gives, and none changes any count."""

    memory: int | str = "1G"
    """About how much each worker may use. It sets the size of a shard."""
    workers: int | None = None
    """How many processes to use. By default, one for each core."""
    scheduler: str | None = None
    """The address of a Dask scheduler, to work there instead."""
    progress: bool = False


_USUAL = BuildOptions()


def build_index(
    inputs: Sources = (),
    out: Source | None = None,
    *,
    lang: str | None = None,
    wikipedia: bool = False,
    tokenized: bool = False,
    field: str | None = None,
    limit: int | str | None = None,
    frames: Sources = (),
    encoding: str | None = None,
    options: BuildOptions = _USUAL,
) -> IndexInfo:
    """Index text. An index that is already at `out` is replaced once the new one is whole.

    Args:
        inputs: files, folders, globs, fsspec addresses, or `-` for standard input.
        out: the index's folder. By default, the language's own in the user's data folder.
        lang: by default, it is taken from the script of the text's beginning.
        wikipedia: also read the language's Wikipedia from the Hugging Face hub.
        tokenized: each line is a sentence, with spaces between its words.
        field: the text's field in JSON Lines or Parquet, if it is not `text`.
        limit: stop after this much text, in bytes or as in `500M`.
        frames: files of case frames, to use in place of those that the rules find.
    """
    named = _listed(inputs)
    if wikipedia:
        if not lang:
            raise InputError("--wikipedia needs a language; give --lang zh, ja or en")
        named.append(wikipedia_address(get_language(lang).code))
        limit = analyser_for(get_language(lang)).ten_minutes if limit is None else limit
    language, pieces = _with_language(_text(named, field, limit, encoding), lang)
    with _building(out, language, frames, encoding, options) as builder:
        return describe(builder.shop.path, builder.text(pieces, tokenized))


def add_to_index(
    inputs: Sources,
    out: Source | None = None,
    *,
    lang: str | None = None,
    tokenized: bool = False,
    field: str | None = None,
    limit: int | str | None = None,
    frames: Sources = (),
    encoding: str | None = None,
    options: BuildOptions = _USUAL,
) -> IndexInfo:
    """Add text to an index of text, as new shards. The arguments are those of `build_index`."""
    pieces = _text(_listed(inputs), field, limit, encoding)
    language, pieces = _with_language(pieces, lang or (read_manifest(Path(out)).language if out else None))
    path = Path(out or index_home() / language.code)

    def present() -> Manifest:
        old = read_manifest(path)
        if old.kind != TEXT:
            raise InputError(f"{path} holds imported tables, which take no text; build a separate index")
        if old.language != language.code:
            raise wrong_language([(path, get_language(old.language))], language)
        return old

    present()
    with _building(path, language, frames, encoding, options) as builder:
        check_files(path, old := present(), checksums=True)  # Another writer may have finished meanwhile.
        return describe(path, builder.text(pieces, tokenized, old))


def import_ngrams(
    inputs: Sources,
    out: Source | None = None,
    *,
    lang: str | None = None,
    only_words: Source | None = None,
    frames: Sources = (),
    encoding: str | None = None,
    options: BuildOptions = _USUAL,
) -> IndexInfo:
    """Index n-grams that are counted already, in the layout of Web 1T or of Google Books.

    `only_words` is a file of target words: just the n-grams that their scores need are kept.
    """
    files = sources.find_inputs(_listed(inputs), is_documentation)
    if not lang:
        raise InputError("n-gram tables need their language named; give --lang zh, ja or en")
    language = get_language(lang)
    targets = _targets(only_words, language, encoding) if only_words else []
    with _building(out, language, frames, encoding, options) as builder:
        pieces = chain.from_iterable(sources.read_lines(file, encoding) for file in files)
        return describe(builder.shop.path, builder.tables(pieces, targets))


def _listed(given: Sources) -> list[Source]:
    return [given] if isinstance(given, str | PathLike) else list(given)


def _bytes(size: int | str, option: str) -> int:
    match = _SIZE.fullmatch(str(size).strip())
    found = int(float(match[1]) * 1024 ** " kmgt".index(match[2].lower() or " ")) if match else 0
    if found < 1:
        raise InputError(f"{option} {size} is not a size; give one such as 500M or 2G")
    return found


def _text(
    named: list[Source], field: str | None, limit: int | str | None, encoding: str | None
) -> Iterator[Piece]:
    most = None if limit in (None, "all") else _bytes(limit or 0, "--limit")
    files = sources.find_inputs(named)
    return sources.limited(
        chain.from_iterable(sources.read_text(file, field, encoding) for file in files), most
    )


def _with_language(pieces: Iterator[Piece], lang: str | None) -> tuple[Language, Iterator[Piece]]:
    if lang:
        return get_language(lang), pieces
    opening, sample = [], b""
    for piece in pieces:
        opening.append(piece)
        if len(sample := sample + piece.data[:_SAMPLE_BYTES].strip()) >= _SAMPLE_BYTES:
            break
    if not sample:
        raise InputError("there is no text in the input; name files that hold some")
    return detect_language(sample.decode(errors="ignore")), chain(opening, pieces)


def _targets(source: Source, language: Language, encoding: str | None) -> list[str]:
    """Each word whole, as our tokeniser cuts it and as spaces do, since the tables may have any of these."""
    lines = (line.rpartition(": ")[2] for line in read_lines(source, encoding) if not line.startswith("#"))
    words = [language.fold(word) for line in lines for word in split_words(line)]
    if not words:
        raise InputError(f"{source} holds no words; list the target words, one a line")
    return sorted({key for word in words for key in (*word.split(), *language.keys(word))})


def _workers(options: BuildOptions) -> Workers:
    if options.scheduler:
        from wordfit.cluster import Cluster

        return Cluster(options.scheduler)
    return Workers(options.workers)


@contextmanager
def _building(
    out: Source | None, language: Language, frames: Sources, encoding: str | None, options: BuildOptions
) -> Iterator[Builder]:
    memory = _bytes(options.memory, "--memory")
    if memory < _LEAST_MEMORY:
        raise InputError(f"--memory {options.memory} is too little; give a size with its unit, such as 500M")
    frame_files = sources.find_inputs(_listed(frames)) if frames else []
    path = Path(out or index_home() / language.code)
    with _workers(options) as workers, open_workshop(path, workers) as shop:
        builder = Builder(shop, language, min(memory, _MOST_MEMORY), options.progress)
        if frame_files:
            builder.take_frames(
                chain.from_iterable(read_frames(file, language, encoding) for file in frame_files)
            )
        yield builder
    if shop.resumed:
        _log.info("Took up %d finished steps of an earlier run.", shop.resumed)
