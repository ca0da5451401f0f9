"""The encoder's work done by transformers with PyTorch, or by a plain fp32 ONNX export. Runs among the peers.

Reads one JSON job from standard input, and prints its time in seconds. Loading and warming up are not timed.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForMaskedLM, pipeline

BATCH = 16
STATE_LAYERS = 9


def exported(model: Any, name: str) -> Callable[[Any, Any], Any]:
    import onnxruntime

    path = Path(sys.prefix) / f"{name.replace('/', '-')}.onnx"
    if not path.exists():
        ids = torch.ones((2, 9), dtype=torch.long)
        axes = {0: "batch", 1: "length"}
        torch.onnx.export(
            model, (ids, torch.ones_like(ids)), path, input_names=["ids", "mask"], dynamic_shapes=(axes, axes)
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(path, options)
    return lambda ids, mask: torch.from_numpy(
        session.run(None, {"ids": ids.numpy(), "mask": mask.numpy()})[0]
    )


def run_inputs(forward: Callable[[Any, Any], Any], inputs: list[tuple[list[int], int]]) -> None:
    """Each input is some piece ids, and the position whose output is wanted."""
    for first in range(0, len(inputs), BATCH):
        batch = inputs[first : first + BATCH]
        rows = [torch.tensor(ids) for ids, _ in batch]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        mask = torch.nn.utils.rnn.pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        forward(ids, mask)[range(len(batch)), [at for _, at in batch]].log_softmax(-1)


def main() -> None:
    job = json.load(sys.stdin)
    work: Callable[[Any], Any]
    if job["engine"] == "pipeline":
        fill = pipeline("fill-mask", job["model"])

        def work(texts: list[tuple[str, str]]) -> None:
            for before, after in texts:
                fill(before + fill.tokenizer.mask_token + after)

    else:
        model = AutoModelForMaskedLM.from_pretrained(job["model"]).eval()
        if job["engine"] == "states":
            del model.base_model.encoder.layer[STATE_LAYERS:]
        forwards = {
            "torch": lambda ids, mask: model(ids, mask).logits,
            "states": lambda ids, mask: model.base_model(ids, mask).last_hidden_state,
        }
        forward = forwards.get(job["engine"]) or exported(model, job["model"])

        def work(inputs: list[tuple[list[int], int]]) -> None:
            run_inputs(forward, inputs)

    seconds = []
    with torch.inference_mode():
        work(job["runs"][0][:2])
        for run in job["runs"]:
            start = time.perf_counter()
            work(run)
            seconds.append(time.perf_counter() - start)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
