"""The files of a converted model."""

from pathlib import Path

VERSION = 1
"""Raise it when a conversion changes, so that older ones in the cache are not used."""

STAGES = 4
TOKENIZER = "tokenizer.json"


def stage_file(folder: Path, stage: int) -> Path:
    return folder / f"stage-{stage}.onnx"


def projection_file(folder: Path) -> Path:
    return folder / "projection.onnx"


def table_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.npy"
