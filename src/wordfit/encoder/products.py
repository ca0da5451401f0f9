"""Matrix products in 32-bit floats, and in 8-bit integers that give nearly the same answers."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from wordfit.encoder.arrays import Floats
from wordfit.encoder.graph import MICROSOFT, Graph

_ONE = np.array(1, np.float32)
_LAST_AXIS = np.array([-1])
# GELU is never below -0.17, so its zero can sit low in the byte, which gains a bit.
_GELU_FLOOR, _GELU_ZERO = 0.17, 24
_DAMPING = 0.1
_BLOCK = 64


class FloatProducts:
    """Exact products. With `watch`, each one's input is also an output of its graph."""

    def __init__(self, *, watch: bool = False) -> None:
        self._watch = watch
        self._inputs: dict[str, str] = {}

    def multiply(self, graph: Graph, name: str, x: str, weights: Floats, bias: Floats) -> tuple[str, Floats]:
        self._inputs[name] = x
        return graph.op("MatMul", x, weights), bias

    def outputs(self) -> dict[str, str]:
        inputs, self._inputs = self._inputs, {}
        return inputs if self._watch else {}


class IntegerProducts:
    """8-bit products, fitted to `samples` of each one's input.

    A few channels of these models are tens of times larger than the rest, and a few tokens hundreds of times.
    So each channel is centred and scaled, with the difference moved into the weights, and each token gets its
    own step. A token's result therefore never depends on what else is in a batch.
    """

    def __init__(self, samples: Mapping[str, Floats]) -> None:
        self._samples = samples

    def multiply(self, graph: Graph, name: str, x: str, weights: Floats, bias: Floats) -> tuple[str, Floats]:
        sample = self._samples[name]
        mean = sample.mean(0)
        is_activated = weights.shape[0] > weights.shape[1] and sample.min() >= -_GELU_FLOOR - 1e-3
        if is_activated:
            zero, spread = _GELU_ZERO, np.ones_like(mean)
            peak = graph.op(
                "Max", graph.op("ReduceMax", x, _LAST_AXIS), _ONE * _GELU_FLOOR * (255 - zero) / zero
            )
        else:
            size = np.sqrt(np.abs(sample - mean).max(0) * sample.std(0))
            zero, spread = 128, np.sqrt((size + 1e-4) / (np.sqrt(np.square(weights).mean(1)) + 1e-6))
            x = graph.op("Mul", graph.op("Sub", x, mean), 1 / spread)
            peak = graph.op("Max", graph.op("ReduceMax", graph.op("Abs", x), _LAST_AXIS), _ONE * 1e-6)
        levels = _ONE * (255 - zero)
        integers, steps = round_weights(
            weights * spread[:, None], None if is_activated else (sample - mean) / spread
        )
        bias = bias + mean @ (weights - integers * steps if is_activated else weights)
        zero_point = np.array(zero, np.uint8)
        scaled = graph.op("Mul", x, graph.op("Reciprocal", peak))
        small = graph.op("QuantizeLinear", scaled, np.asarray(1 / levels), zero_point)
        product = graph.op(
            "MatMulIntegerToFloat", small, integers, _ONE, steps / levels, zero_point, domain=MICROSOFT
        )
        return graph.op("Mul", product, peak), bias

    def outputs(self) -> dict[str, str]:
        return {}


def round_weights(weights: Floats, sample: Floats | None) -> tuple[NDArray[np.int8], Floats]:
    """Weights as integers, and each column's step.

    Processors without VNNI add two neighbouring byte products in 16 bits, and saturate. They cannot if each pair
    of weights sums to at most 128, which costs less precision than the usual remedy of 7-bit weights.
    """
    pairs = weights.reshape(-1, 2, weights.shape[1]).sum(1)
    steps = np.maximum(np.abs(pairs).max(0), np.abs(weights).max(0)) / 127 + 1e-12
    if sample is None or weights.shape[1] > 8 * weights.shape[0]:
        return np.rint(weights / steps).astype(np.int8), steps
    return _round_with_carry(np.ascontiguousarray(weights / steps), sample), steps


def _round_with_carry(weights: Floats, sample: Floats) -> NDArray[np.int8]:
    """Round row by row, passing each row's error on to the later rows whose inputs move with its own (GPTQ)."""
    count = len(weights)
    covariance = (sample.T @ sample).astype(np.float64)
    covariance += _DAMPING * np.trace(covariance) / count * np.eye(count)
    carry = np.linalg.cholesky(np.linalg.inv(covariance)).astype(np.float32)
    carry /= np.diag(carry).copy()
    errors = np.zeros_like(weights)
    for block in range(0, count, _BLOCK):
        weights[block : block + _BLOCK] -= carry[block : block + _BLOCK, :block] @ errors[:block]
        for row in range(block, min(block + _BLOCK, count)):
            wanted = weights[row] - carry[row, block:row] @ errors[block:row]
            partner = weights[row - 1] if row % 2 else 0
            weights[row] = np.rint(wanted).clip(-128 - partner, 128 - partner).clip(-127, 127)
            errors[row] = wanted - weights[row]
    return weights.astype(np.int8)
