"""A converted model, ready to run."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.layout import STAGES, TOKENIZER, VERSION, projection_file, stage_file, table_file
from wordfit.encoder.passage import Passage
from wordfit.encoder.pieces import Pieces
from wordfit.encoder.runtime import Sessions, check_device
from wordfit.files.cache import cached
from wordfit.languages import Language

T = TypeVar("T")
R = TypeVar("R")

_PROJECTED_ROWS = 32


class Encoder:
    """Runs one passage at a time, so that an answer never depends on its neighbours in a batch. Thread-safe."""

    def __init__(self, folder: Path, name: str, *, exact: bool, device: str = "cpu") -> None:
        self.folder, self.name, self.exact = folder, name, exact
        self.pieces = Pieces(folder / TOKENIZER)
        self._words, self._positions, self._types, self._bias = (
            _table(folder, table) for table in ("words", "positions", "types", "bias")
        )
        self._decoder = _table(folder, "decoder") if table_file(folder, "decoder").exists() else self._words
        self._sessions = Sessions(device)
        self._stages = [stage_file(folder, stage) for stage in range(STAGES)]
        self.window, self.vocabulary_size = len(self._positions), len(self._bias)

    @classmethod
    def load(cls, name: str, language: Language, *, exact: bool = False, device: str = "cpu") -> Self:
        """The model with this hub name or in this folder, converted on first use. `exact` keeps it in fp32."""
        check_device(device)
        # The 8-bit graphs use operators that only the CPU has.
        exact = exact or device != "cpu"

        def build(folder: Path) -> None:
            from wordfit.encoder.convert import convert

            convert(name, language, folder, exact=exact)

        variant = "fp32" if exact else f"int8-{language.code}"
        return cls(
            cached(f"models/{_identity(name)}-{variant}-v{VERSION}", build), name, exact=exact, device=device
        )

    def map(self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """Do work that runs this encoder, an item to a core."""
        return self._sessions.map(work, items)

    def states(self, passage: Passage, stages: int) -> list[Floats]:
        """Every row's hidden state after each of the first `stages` quarters of the layers, up to three."""
        return self._run(passage, stages, ())

    def read(self, passage: Passage, rows: Sequence[int]) -> tuple[list[Floats], Floats]:
        """All three `states`, and the model's prediction at each of `rows`."""
        *states, predictions = self._run(passage, STAGES, rows)
        return states, predictions

    def logits(self, predictions: Floats, pieces: Sequence[int]) -> Floats:
        """Each prediction's logit for the piece beside it. Less its normaliser, it is a log-probability."""
        ids = list(pieces)
        found: Floats = (predictions * self._decoder[ids]).sum(1) + self._bias[ids]
        return found

    def normalisers(self, groups: Sequence[Floats]) -> list[Floats]:
        """The log of each prediction's total, by group. Ask for many at once: a call reads the whole vocabulary."""
        if not groups:
            return []
        rows = np.concatenate(groups)
        blocks = [rows[i : i + _PROJECTED_ROWS] for i in range(0, len(rows), _PROJECTED_ROWS)]
        found = np.concatenate(self.map(lambda block: self._project(block, "normaliser"), blocks))
        return np.split(found, np.cumsum([len(group) for group in groups[:-1]], dtype=int))

    def distributions(self, predictions: Floats) -> Floats:
        """The log-probability of every piece, for each prediction."""
        return self._project(predictions, "y")

    def embeddings(self, pieces: Sequence[int]) -> Floats:
        """The pieces' vectors, out of any context."""
        return self._words[list(pieces)].astype(np.float32)

    def watch(self, passage: Passage) -> Iterator[tuple[str, Floats]]:
        """Every named output of every graph, for a model that was written with its products' inputs shown."""
        feed = self._feed(passage, range(len(passage.ids)))
        for graph in (*self._stages, projection_file(self.folder)):
            session = self._sessions[graph]
            found = session.run(None, {given.name: feed[given.name] for given in session.get_inputs()})
            feed["x"] = found[0]
            yield from ((out.name, x[0]) for out, x in zip(session.get_outputs()[1:], found[1:], strict=True))

    def _feed(self, passage: Passage, rows: Sequence[int]) -> dict[str, Any]:
        types = np.minimum(passage.types, len(self._types) - 1)
        x = self._words[passage.ids] + self._positions[passage.positions] + self._types[types]
        return {"x": x[None], "hidden": passage.hidden()[None, None], "rows": np.array(rows, np.int64)}

    def _run(self, passage: Passage, stages: int, rows: Sequence[int]) -> list[Floats]:
        feed, found = self._feed(passage, rows), []
        last = {"rows": feed.pop("rows")}
        for stage, graph in enumerate(self._stages[:stages], 1):
            (feed["x"],) = self._sessions[graph].run(["y"], feed | last if stage == STAGES else feed)
            found.append(feed["x"][0])
        return found

    def _project(self, predictions: Floats, output: str) -> Floats:
        found: Floats = self._sessions[projection_file(self.folder)].run([output], {"x": predictions})[0]
        return found


def _table(folder: Path, name: str) -> Floats:
    return np.asarray(np.load(table_file(folder, name), mmap_mode="r"))


def _identity(name: str) -> str:
    """A folder name for a model. A local model's changes whenever one of its files does."""
    local = Path(name).resolve()
    files = sorted(file for file in local.iterdir() if file.is_file()) if Path(name).is_dir() else []
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    digest = hashlib.sha256(repr(stamps or name).encode()).hexdigest()[:10]
    return re.sub(r"[^\w.-]", "-", local.name)[:60] + "-" + digest
