"""A checkpoint to a folder that `Encoder` opens."""

import logging
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.checkpoint import Checkpoint, open_checkpoint
from wordfit.encoder.layers import write_graphs
from wordfit.encoder.layout import TOKENIZER, table_file
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.encoder.products import FloatProducts, IntegerProducts
from wordfit.encoder.vocabulary import write_tokenizer
from wordfit.languages import Language
from wordfit.progress import progress_bar

log = logging.getLogger(__name__)


def convert(name: str, language: Language, folder: Path, *, exact: bool) -> None:
    checkpoint = open_checkpoint(name)
    log.info("Preparing %s for %s. This is done once, and kept in %s.", name, language.name, folder.parent)
    with progress_bar("Preparing", unit="step", total=1 if exact else 3) as bar:
        kept = write_tokenizer(checkpoint, folder / TOKENIZER, None if exact else language.alphabet)
        decoder = _write_tables(checkpoint, folder, kept, np.float32 if exact else np.float16)
        write_graphs(checkpoint, folder, FloatProducts(watch=not exact), decoder)
        bar.update()
        if not exact:
            samples = _sample_inputs(Encoder(folder, name, exact=True), language)
            bar.update()
            write_graphs(checkpoint, folder, IntegerProducts(samples), decoder)
            bar.update()


def _write_tables(
    checkpoint: Checkpoint, folder: Path, kept: list[int], kind: type[np.floating]
) -> tuple[Floats, Floats]:
    """Write what is looked up rather than multiplied. Returns the decoder's weights and bias."""
    words = checkpoint["embeddings.word_embeddings.weight"][kept]
    is_tied = checkpoint.config.get("tie_word_embeddings", True)
    decoder, bias = (
        words if is_tied else checkpoint["head.decoder.weight"][kept],
        checkpoint["head.bias"][kept],
    )
    # RoBERTa and XLM-R number their positions from after the padding token's id.
    unused = 0 if checkpoint.config["model_type"] == "bert" else checkpoint.config.get("pad_token_id", 1) + 1
    tables = {
        "words": words.astype(kind),
        "positions": checkpoint["embeddings.position_embeddings.weight"][unused:],
        "types": checkpoint["embeddings.token_type_embeddings.weight"],
        "bias": bias,
    } | ({} if is_tied else {"decoder": decoder.astype(kind)})
    for name, table in tables.items():
        np.save(table_file(folder, name), table)
    return decoder, bias


def _sample_inputs(encoder: Encoder, language: Language) -> dict[str, Floats]:
    """What each matrix product is given, over the language's sample sentences with a few pieces masked."""
    chance = random.Random(0)
    seen: defaultdict[str, list[Floats]] = defaultdict(list)
    for sentence in language.sample_sentences():
        ids = encoder.pieces.encode(sentence)[: encoder.window - 2]
        masked = [encoder.pieces.mask if chance.random() < 0.08 else piece for piece in ids]
        passage = Passage([encoder.pieces.first, *masked, encoder.pieces.last])
        for name, values in encoder.watch(passage):
            seen[name].append(values)
    return {name: np.concatenate(values) for name, values in seen.items()}
