"""A published model: finding its files, and reading them under one set of names for every architecture."""

import json
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx  # noqa: F401  Importing it teaches NumPy the bfloat16 that some checkpoints are saved in.
from safetensors import SafetensorError, safe_open

from wordfit.encoder.arrays import Floats
from wordfit.errors import ResourceError
from wordfit.files.cache import sha256

log = logging.getLogger(__name__)

ARCHITECTURES = ("bert", "roberta", "xlm-roberta")
ACTIVATIONS = ("gelu", "gelu_new", "gelu_pytorch_tanh", "relu")
_WEIGHTS = "model.safetensors"
_SHARD_LIST = f"{_WEIGHTS}.index.json"
_RENAMES = (
    (r"^(bert|roberta)\.", ""),
    (r"^(cls\.predictions(\.transform)?|lm_head)\.", "head."),
    (r"layer_norm", "LayerNorm"),
    (r"\.gamma$", ".weight"),
    (r"\.beta$", ".bias"),
    (r"^head\.decoder\.bias$", "head.bias"),
)


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path
    config: dict[str, Any]
    _tensors: dict[str, tuple[Any, str]]

    def __getitem__(self, key: str) -> Floats:
        if key not in self._tensors:
            lacks = "masked-language-model head" if key.startswith("head.") else f"tensor {key}"
            raise ResourceError(f"model {self.name} has no {lacks}; use a fill-mask checkpoint")
        file, stored = self._tensors[key]
        return np.asarray(file.get_tensor(stored), np.float32)

    def __contains__(self, key: str) -> bool:
        return key in self._tensors


def open_checkpoint(name: str) -> Checkpoint:
    """The model in the folder `name`, or else the hub's model of that name."""
    find = partial(_local if Path(name).is_dir() else _download, name)
    config_file = find("config.json")
    if config_file is None:
        raise ResourceError(f"model {name} has no config.json; give a BERT, RoBERTa or XLM-R checkpoint")
    config = read_json(config_file)
    _check_architecture(name, config)
    if not find("tokenizer.json"):
        for file in ("tokenizer_config.json", "vocab.txt", "vocab.json", "merges.txt"):
            find(file)
    shards = [find(_WEIGHTS)]
    if shards == [None] and (listing := find(_SHARD_LIST)):
        shards = [find(file) for file in sorted(set(read_json(listing)["weight_map"].values()))]
    tensors: dict[str, tuple[Any, str]] = {}
    for shard in shards:
        if shard is None:
            raise ResourceError(f"model {name} has no {_WEIGHTS}; save its weights in that format")
        try:
            weights: Any = safe_open(shard, "np")
        except SafetensorError:
            raise ResourceError(f"{shard} is truncated or damaged; fetch it again") from None
        tensors |= {_common_name(key): (weights, key) for key in weights.keys()}  # noqa: SIM118
    return Checkpoint(name, config_file.parent, config, tensors)


def read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise ResourceError(f"{path} is truncated or damaged; delete it and fetch it again") from None


def _local(folder: str, file: str) -> Path | None:
    return path if (path := Path(folder, file)).is_file() else None


def _common_name(key: str) -> str:
    for pattern, replacement in _RENAMES:
        key = re.sub(pattern, replacement, key)
    return key


def _check_architecture(name: str, config: dict[str, Any]) -> None:
    for found, supported in (
        (config.get("model_type"), ARCHITECTURES),
        (config.get("position_embedding_type", "absolute"), ("absolute",)),
        (config.get("hidden_act", "gelu"), ACTIVATIONS),
    ):
        if found not in supported:
            raise ResourceError(f"model {name} is a {found} model; use a plain BERT, RoBERTa or XLM-R one")


def _download(name: str, file: str) -> Path | None:
    """One file of a hub model, from the hub's cache if it is there and whole. None if the model lacks it."""
    import httpx2
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    try:
        known = try_to_load_from_cache(name, file)
        if known is not None and not isinstance(known, str):
            return None
        if known is None:
            _announce(name, file)
        path = Path(known or hf_hub_download(name, file))
        if not _matches_its_name(path.resolve()):
            path = Path(hf_hub_download(name, file, force_download=True))
            if not _matches_its_name(path.resolve()):
                raise ResourceError(f"{file} of model {name} arrived damaged; try again")
    except errors.RemoteEntryNotFoundError:
        return None
    except (errors.HFValidationError, errors.HfHubHTTPError):
        raise ResourceError(f"unknown model {name}: no such folder, and the hub does not offer it") from None
    except (
        errors.LocalEntryNotFoundError,
        httpx2.HTTPError,
        ConnectionError,
        ValueError,
    ):
        raise ResourceError(
            f"model {name} is not in the cache and cannot be fetched from the Hugging Face hub; "
            "check the name and connect once, or give --model FOLDER"
        ) from None
    return path


def _announce(name: str, file: str) -> None:
    """Say what is about to be fetched. With no network this fails at once, where a download would keep trying."""
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_url

    with suppress(errors.RemoteEntryNotFoundError):
        size = (get_hf_file_metadata(hf_hub_url(name, file)).size or 0) / 1e6
        if file.endswith(".safetensors"):
            log.info("First use of %s: downloading %s (%.0f MB) from the Hugging Face hub.", name, file, size)


def _matches_its_name(blob: Path) -> bool:
    """The hub's cache names a large file by its checksum."""
    return not re.fullmatch("[0-9a-f]{64}", blob.name) or sha256(blob) == blob.name
