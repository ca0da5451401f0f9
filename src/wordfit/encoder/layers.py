"""The encoder block that BERT, RoBERTa and XLM-R share, written as ONNX graphs.

The layers are split into stages, so that a caller can read the states between them, or stop early.
"""

from pathlib import Path
from typing import Protocol

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.checkpoint import Checkpoint
from wordfit.encoder.graph import FLOAT, INT64, MICROSOFT, Graph
from wordfit.encoder.layout import STAGES, projection_file, stage_file


class Products(Protocol):
    """How matrix products are done."""

    def multiply(self, graph: Graph, name: str, x: str, weights: Floats, bias: Floats) -> tuple[str, Floats]:
        """Write `x @ weights + bias`. Returns a value, and the bias that is still to be added to it."""

    def outputs(self) -> dict[str, str]:
        """Further outputs for the graph that is being finished."""


def write_graphs(
    checkpoint: Checkpoint, folder: Path, products: Products, decoder: tuple[Floats, Floats]
) -> None:
    depth = checkpoint.config["num_hidden_layers"]
    for stage in range(STAGES):
        is_last = stage == STAGES - 1
        graph = Graph(
            stage_file(folder, stage), {"x": FLOAT, "hidden": FLOAT} | ({"rows": INT64} if is_last else {})
        )
        writer = _Writer(checkpoint, graph, products)
        x = writer.norm("embeddings", "x") if stage == 0 else "x"
        for layer in range(depth * stage // STAGES, depth * (stage + 1) // STAGES):
            x = writer.layer(f"encoder.layer.{layer}", x, only_rows=layer == depth - 1)
        if is_last:
            x = writer.norm("head", writer.activated("head.dense", x))
        graph.save({"y": x} | products.outputs())

    graph = Graph(projection_file(folder), {"x": FLOAT})
    logits = graph.op("Add", *products.multiply(graph, "decoder", "x", decoder[0].T, decoder[1]))
    logs = graph.op("LogSoftmax", logits)
    first = [graph.op("Gather", value, np.array(0), axis=-1) for value in (logits, logs)]
    graph.save({"y": logs, "normaliser": graph.op("Sub", *first)} | products.outputs())


class _Writer:
    def __init__(self, checkpoint: Checkpoint, graph: Graph, products: Products) -> None:
        self._checkpoint, self._graph, self._products = checkpoint, graph, products

    def layer(self, name: str, x: str, *, only_rows: bool) -> str:
        """One layer. The last needs its output only at the rows that are asked about."""
        graph = self._graph
        joined, bias = self._linear(
            x, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        )
        mixed = graph.op(
            "MultiHeadAttention",
            *graph.ops("Split", 3, joined, axis=-1, num_outputs=3),
            *(bias, "", "hidden"),
            domain=MICROSOFT,
            num_heads=self._checkpoint.config["num_attention_heads"],
        )
        if only_rows:
            mixed, x = (graph.op("Gather", value, "rows", axis=1) for value in (mixed, x))
        x = self._residual(f"{name}.attention.output", mixed, x)
        return self._residual(f"{name}.output", self.activated(f"{name}.intermediate.dense", x), x)

    def activated(self, name: str, x: str) -> str:
        activation = self._checkpoint.config.get("hidden_act", "gelu")
        if activation == "relu":
            return self._graph.op("Relu", self._graph.op("Add", *self._linear(x, name)))
        return self._graph.op(
            "BiasGelu" if activation == "gelu" else "FastGelu", *self._linear(x, name), domain=MICROSOFT
        )

    def norm(self, name: str, x: str) -> str:
        scale, shift = (self._checkpoint[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self._checkpoint.config.get("layer_norm_eps", 1e-12)
        return self._graph.op("LayerNormalization", x, scale, shift, epsilon=epsilon)

    def _residual(self, name: str, x: str, skipped: str) -> str:
        # Two additions and a norm take a third of the time of the runtime's fused SkipLayerNormalization.
        return self.norm(
            name, self._graph.op("Add", self._graph.op("Add", *self._linear(x, f"{name}.dense")), skipped)
        )

    def _linear(self, x: str, *names: str) -> tuple[str, Floats]:
        weights, bias = (
            np.concatenate([self._checkpoint[f"{n}.{part}"] for n in names]) for part in ("weight", "bias")
        )
        return self._products.multiply(self._graph, names[0], x, weights.T, bias)
