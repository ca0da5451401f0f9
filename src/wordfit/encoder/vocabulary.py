"""Which pieces a converted model keeps, and the tokeniser that goes with them."""

import json
import re
from pathlib import Path
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

from wordfit.encoder.checkpoint import Checkpoint, read_json
from wordfit.errors import ResourceError

_MULTILINGUAL_SIZE = 100_000
_LATIN_PIECES = 20_000
_BYTE_LEVEL_WORD = r"'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


def write_tokenizer(checkpoint: Checkpoint, path: Path, alphabet: str | None) -> list[int]:
    """Write the model's tokeniser, and return the checkpoint's id of each piece in it.

    Given the `alphabet` of a language, a multilingual unigram vocabulary loses the other languages' words.
    """
    source = checkpoint.folder / "tokenizer.json"
    spec = read_json(source) if source.is_file() else json.loads(_from_vocabulary_files(checkpoint).to_str())
    kept = list(range(checkpoint.config["vocab_size"]))
    vocabulary = spec["model"]["vocab"]
    if alphabet and isinstance(vocabulary, list) and len(vocabulary) > _MULTILINGUAL_SIZE:
        kept = _prune(spec, alphabet)
    path.write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
    return kept


def _prune(spec: dict[str, Any], alphabet: str) -> list[int]:
    """Keep the language's own pieces, the likeliest Latin ones, and every single character."""
    vocabulary = spec["model"]["vocab"]
    own = re.compile(rf"▁?(?:.?|(?:[{alphabet}]|[\W\d_])+)")
    latin = [i for i, (piece, _) in enumerate(vocabulary) if piece.lstrip("▁").isascii()]
    latin.sort(key=lambda i: -vocabulary[i][1])
    kept = sorted(
        {i for i, (piece, _) in enumerate(vocabulary) if own.fullmatch(piece)}
        | {token["id"] for token in spec["added_tokens"] if token["id"] < len(vocabulary)}
        | {*latin[:_LATIN_PIECES], *range(4)}  # The post-processor names the first four by id.
    )
    spec["model"]["vocab"] = [vocabulary[i] for i in kept]
    spec["added_tokens"] = [t | {"id": kept.index(t["id"])} for t in spec["added_tokens"] if t["id"] in kept]
    return kept


def _from_vocabulary_files(checkpoint: Checkpoint) -> Tokenizer:
    """The tokeniser of a checkpoint that was saved without a tokenizer.json."""
    folder = checkpoint.folder
    settings = read_json(file) if (file := folder / "tokenizer_config.json").is_file() else {}
    kind = settings.get("tokenizer_class") or "BertTokenizer"
    if (folder / "vocab.txt").is_file() and kind.startswith("BertTokenizer"):
        tokenizer = Tokenizer(models.WordPiece(folder / "vocab.txt"))
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=settings.get("do_lower_case", True))
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        tokenizer.decoder = decoders.WordPiece()
        first, last, *_ = special = ["[CLS]", "[SEP]", "[UNK]", "[MASK]"]
    elif (folder / "vocab.json").is_file() and (folder / "merges.txt").is_file():
        tokenizer = Tokenizer(models.BPE(folder / "vocab.json", folder / "merges.txt", byte_level=True))
        tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_BYTE_LEVEL_WORD), "isolated")
        tokenizer.decoder = decoders.ByteLevel()
        first, last, *_ = special = ["<s>", "</s>", "<unk>", "<mask>"]
    else:
        raise ResourceError(f"model {checkpoint.name} has no tokenizer.json; use a checkpoint that has one")
    tokenizer.add_special_tokens(special)
    ids = tokenizer.compile().get_vocab()
    tokenizer.post_processor = processors.TemplateProcessing(
        [{"ids": [ids[first]]}, {"seq": "A"}, {"ids": [ids[last]]}]
    )
    return tokenizer
