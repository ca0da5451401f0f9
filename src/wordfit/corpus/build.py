"""The steps of a build: chunks become shards or runs, their words are numbered, and the runs are merged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from wordfit.corpus import jobs, runs
from wordfit.corpus.manifest import (
    BY_NOUN,
    BY_PREDICATE,
    ENDS,
    GIVEN,
    NGRAMS,
    ORDER,
    TABLES,
    TEXT,
    Manifest,
    ShardEntry,
    TableEntry,
)
from wordfit.corpus.merge import Part
from wordfit.corpus.sources import Piece, chunks
from wordfit.corpus.tables import Table
from wordfit.corpus.workshop import Task, Workshop
from wordfit.errors import InputError
from wordfit.languages import Language
from wordfit.languages.bulk import analyser_for
from wordfit.progress import progress_bar

_TEXT_FLOOR = 2
"""Most n-grams are seen once. They stay out of the table, and are found in the shards."""
_WORTH_WORKERS = 1 << 21
# The memory that a worker needs for each byte of a chunk.
_TEXT_GROWTH, _TABLE_GROWTH = 40, 16


@dataclass
class Builder:
    shop: Workshop
    language: Language
    memory: int
    """About how many bytes each worker may use. It sets the size of a shard."""
    progress: bool = False
    frame_files: list[str] = field(default_factory=list)

    def take_frames(self, pieces: Iterable[Piece]) -> None:
        """Use these frames, which are lines of noun, predicate, case and count, in place of the rules'."""
        tasks = self._each_chunk(pieces, _TEXT_GROWTH, "Reading frames", jobs.index_frames, lambda _: ())
        self.frame_files = [task.file("frames") for task in tasks]

    def text(self, pieces: Iterable[Piece], tokenized: bool, old: Manifest | None = None) -> Manifest:
        """Index text, after the shards of an `old` index if there is one."""
        tokenizer = GIVEN if tokenized else analyser_for(self.language).identity
        arguments = (self.language.code, tokenized, tokenizer)  # With a new tokeniser, no shard is resumed.
        tasks = self._each_chunk(pieces, _TEXT_GROWTH, "Indexing", jobs.index_text, lambda _: arguments)
        tasks = [task for task in tasks if task.files]
        if not tasks:
            raise InputError("there is no text in the input; name files that hold some")
        shards = [ShardEntry(task.file("shard"), task.result[0], task.result[1], tokenizer) for task in tasks]
        if old:
            if old.tokens > _WORTH_WORKERS:
                self._start_workers()
            self.shop.files |= old.files
            self.frame_files = self.frame_files or old.frame_files
            tasks = (
                self._all("Reading shards", [(jobs.rewrite_run, shard.file) for shard in old.shards]) + tasks
            )
            shards = old.shards + shards
        names = [shard.file for shard in shards]
        counted = _Source(
            runs.WORDS, [task.file("run") for task in tasks], {NGRAMS: ORDER}, names, _TEXT_FLOOR
        )
        words, lemmas, tables = self._merge(counted, names)
        return self._commit(
            kind=TEXT,
            tokenizer=old.tokenizer if old else tokenizer,
            tokens=sum(shard.tokens for shard in shards),
            sentences=sum(shard.sentences for shard in shards),
            words=words,
            lemmas=lemmas,
            tables=tables,
            shards=shards,
            only_words=[],
        )

    def tables(self, pieces: Iterable[Piece], targets: list[str]) -> Manifest:
        """Index counted n-grams: all, or those that the `targets` need."""

        def arguments(chunk: list[Piece]) -> tuple[Any, ...]:
            starts = accumulate((len(piece.data) for piece in chunk), initial=0)
            return self.language.code, [
                (piece.name, start) for piece, start in zip(chunk, starts, strict=False)
            ]

        tasks = self._each_chunk(pieces, _TABLE_GROWTH, "Importing", jobs.index_ngrams, arguments)
        if not (depth := max((task.result for task in tasks), default=0)):
            raise InputError("there are no n-grams in the input; name files of words, a tab and a count")
        longest = [task.file("run") for task in tasks if task.result == depth and not self.frame_files]
        found = self._all(
            "Finding frames", [(jobs.find_frames, self.language.code, name, depth) for name in longest]
        )
        depths = {NGRAMS: depth, ENDS: 3}
        counted = _Source(runs.WORDS, [task.file("run") for task in tasks], depths, targets=targets)
        words, lemmas, tables = self._merge(counted, [task.file("frames") for task in found])
        ngrams = tables[NGRAMS]
        sentences = int(Table(ngrams, list(map(self.shop.read, ngrams.parts))).rows([0], 1).counts.sum())
        return self._commit(
            kind=TABLES,
            tokenizer=GIVEN,
            tokens=ngrams.total - sentences,
            sentences=sentences,
            words=words,
            lemmas=lemmas,
            tables=tables,
            shards=[],
            only_words=targets,
        )

    def _each_chunk(
        self,
        pieces: Iterable[Piece],
        growth: int,
        label: str,
        function: Callable[..., Any],
        arguments: Callable[[list[Piece]], Sequence[Any]],
    ) -> list[Task]:
        futures: list[Future[Task]] = []
        with progress_bar(label, unit="B", show=self.progress) as bar:
            for chunk in chunks(self._watched(pieces), self.memory // growth):
                text = b"".join(piece.data for piece in chunk)
                done = partial(bar.update, len(text))
                futures.append(self.shop.submit(function, *arguments(chunk), text=text, done=done))
            self.shop.wait()
        return [future.result() for future in futures]

    def _watched(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        size = 0
        for piece in pieces:
            if (size := size + len(piece.data)) > _WORTH_WORKERS:
                self._start_workers()
            yield piece

    def _start_workers(self) -> None:
        self.shop.workers.start(jobs.prepare, self.language.code)

    def _all(self, label: str, calls: Sequence[tuple[Any, ...]]) -> list[Task]:
        with progress_bar(label, unit=" parts", total=len(calls), show=self.progress) as bar:
            futures = [self.shop.submit(*call, done=bar.update) for call in calls]
            self.shop.wait()
        return [future.result() for future in futures]

    def _merge(self, counted: "_Source", frames: list[str]) -> tuple[str, str, dict[str, TableEntry]]:
        """The file of words, the file of lemmas, and the tables."""
        sources = (counted, _Source(runs.LEMMAS, self.frame_files or frames, {BY_NOUN: 3, BY_PREDICATE: 3}))
        joins = self._all(
            "Numbering words",
            [(jobs.join_vocabularies, s.blob, s.files, list(s.depths), s.shards) for s in sources],
        )
        calls = [
            (jobs.write_part, Part(name, depth, *span, s.floor), s.files, join.file(s.blob), s.targets)
            for s, join in zip(sources, joins, strict=True)
            for name, depth in s.depths.items()
            for span in pairwise(join.result[name])
        ]
        written, tables = iter(self._all("Merging", calls)), {}
        for source, join in zip(sources, joins, strict=True):
            for name, bounds in join.result.items():
                parts = [next(written) for _ in bounds[1:]]
                rows = [sum(level) for level in zip(*(part.result[0] for part in parts), strict=True)]
                total = sum(part.result[1] for part in parts)
                tables[name] = TableEntry(
                    [part.file(name) for part in parts], bounds, source.floor, rows, total
                )
        return joins[0].file(runs.WORDS), joins[1].file(runs.LEMMAS), tables

    def _commit(self, **fields: Any) -> Manifest:
        manifest = Manifest(language=self.language.code, frame_files=self.frame_files, files={}, **fields)
        manifest.files.update({name: self.shop.files[name] for name in manifest.named()})
        self.shop.commit(manifest)
        return manifest


@dataclass(frozen=True, slots=True)
class _Source:
    """Files whose runs share the words in their `blob`, and the depth of each table to make of them."""

    blob: str
    files: list[str]
    depths: dict[str, int]
    shards: list[str] = field(default_factory=list)
    floor: int = 1
    targets: list[str] = field(default_factory=list)
