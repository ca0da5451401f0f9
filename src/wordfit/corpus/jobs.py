"""The tasks of a build. Each needs only its arguments and files in the index's folder."""

from typing import Any

import numpy as np

from wordfit.corpus import merge, ngram_files, runs, shard
from wordfit.corpus.columns import Ints, allow_open_files
from wordfit.corpus.manifest import NGRAMS
from wordfit.corpus.vocabulary import BOUNDARY, Vocabulary, as_arrow, as_blob, from_arrow, write_vocabulary
from wordfit.corpus.workshop import Task
from wordfit.languages import get_language
from wordfit.languages.bulk import PARTS, analyser_for, lines_of, spaced

_SAMPLE_STEP = 64
_PART_ROWS, _FEW_PARTS, _MANY_PARTS = 1 << 24, 8, 512
_SMALLEST_PART = 1 << 19
_WORDS_AT_ONCE = 1 << 22


def prepare(language: str) -> None:
    analyser_for(get_language(language)).read(["a"])


def index_text(task: Task, language: str, tokenized: bool, _tokenizer: str) -> list[int]:
    analyser = analyser_for(get_language(language))
    lines = task.input.read_bytes()
    if tokenized:
        analysis = analyser.read_words(spaced(lines))
        count = int(np.count_nonzero(analysis.tokens == BOUNDARY)) - 1
        lines = lines if count == lines.count(b"\n") else as_blob(lines_of(lines.decode()))
    else:
        sentences = analyser.sentences(lines.decode())
        count, lines, analysis = len(sentences), as_blob(sentences), analyser.read(sentences)
        del sentences
    if count:
        with task.write("shard") as writer, task.write("run") as run:
            shard.write_shard(writer, run, lines, analysis, tokenized or bool(analyser.language.separator))
    return [len(analysis.tokens) - count - 1, count]


def rewrite_run(task: Task, name: str) -> None:
    with task.write("run") as run:
        shard.rewrite_run(task.read(name), run)


def index_ngrams(task: Task, language: str, inputs: list[tuple[str, int]]) -> int:
    """Returns the length of the longest n-grams."""
    rows = ngram_files.parse(task.input.read_bytes(), inputs, analyser_for(get_language(language)))
    with task.write("run") as writer:
        return ngram_files.write_rows(writer, rows)


def find_frames(task: Task, language: str, name: str, depth: int) -> None:
    """Apply the language's rules to a run's longest n-grams."""
    text, counts = ngram_files.as_text(task.read(name), depth)
    with task.write("frames") as writer:
        analysis = analyser_for(get_language(language)).read_words(text)
        runs.write_links(writer, analysis, lambda positions: counts[positions // (depth + 1)])


def index_frames(task: Task) -> None:
    """Store frames that are given as lines of noun, predicate, case and count."""
    cells = task.input.read_bytes().decode().replace("\n", "\t").split("\t")[:-1]
    counts = np.array(cells[3::4], np.int64)
    triples = np.arange(3 * len(counts), dtype=np.int32).reshape(3, -1)
    with task.write("frames") as writer:
        runs.write_frames(writer, cells[0::4] + cells[1::4] + cells[2::4], triples, counts)


def join_vocabularies(
    task: Task, blob: str, names: list[str], tables: list[str], shards: list[str]
) -> dict[str, list[int]]:
    """Number the words of all the files, and choose the first words at which to cut each table into parts.

    If the files come from `shards`, also note each word's commonest part of speech there.
    """
    with task.write("draft-words") as writer:
        write_vocabulary(writer, words := _union(task, blob, names))
    vocabulary = Vocabulary(task.read(task.file("draft-words")))
    weights = {table: np.zeros(len(vocabulary), np.int64) for table in tables}
    tagged = np.zeros((len(vocabulary) if shards else 0, len(PARTS)), np.float32)
    with task.write(blob) as writer:
        write_vocabulary(writer, words)
        writer.column("zero", np.zeros(1, np.int64))
        for number, name in enumerate(names):
            file = task.read(name)
            numbers = vocabulary.numbers_of_blob(file.blob(blob))
            writer.column(f"map.{number}", np.concatenate([[0], numbers + 1]))
            for table in tables:
                np.add.at(
                    weights[table], numbers[file.read(f"{table}.0", step=_SAMPLE_STEP) - 1], _SAMPLE_STEP
                )
            if shards:
                file = task.read(shards[number])
                word, part = np.divmod(file.read("parts.keys"), len(PARTS))
                tagged[numbers[word], part] += file.read("parts.counts")
        writer.column("parts", tagged.argmax(axis=1))
    return {table: _bounds(weights[table]) for table in tables}


def _union(task: Task, blob: str, names: list[str]) -> bytes:
    import pyarrow as pa

    arrays, waiting = [as_arrow(b"\n")], 0
    for name in names:
        arrays.append(as_arrow(task.read(name).blob(blob)))
        waiting += len(arrays[-1])
        if waiting > max(_WORDS_AT_ONCE, 2 * len(arrays[0])):
            arrays, waiting = [pa.chunked_array(arrays).unique()], 0
    return from_arrow(pa.chunked_array(arrays).unique().sort())


def _bounds(weights: Ints) -> list[int]:
    total = int(weights.sum())
    count = min(max(total // _PART_ROWS, min(_FEW_PARTS, total // _SMALLEST_PART), 1), _MANY_PARTS)
    cuts = np.searchsorted(np.cumsum(weights), total * np.arange(1, count) // count) + 1
    return sorted({0, *cuts.tolist(), len(weights)})


def write_part(task: Task, part: merge.Part, names: list[str], words: str, targets: list[str]) -> Any:
    allow_open_files(len(names))
    files, vocabulary = [task.read(name) for name in names], Vocabulary(task.read(words))
    numbers = np.unique(vocabulary.numbers(targets))
    leading = numbers[numbers >= 0] if part.name == NGRAMS else numbers[:0]
    contexts = merge.contexts_after(leading, part.depth, files, vocabulary.file)
    with task.write(part.name) as writer:
        return merge.write_part(writer, part, files, vocabulary.file, numbers, contexts)
