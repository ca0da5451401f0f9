"""A small fitted network: named features in, a logit out."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Values = NDArray[np.floating[Any]]
Features = Mapping[str, ArrayLike]
"""By name, a value for each row, or one value for all rows."""


def as_matrix(features: Features, names: tuple[str, ...], rows: int) -> Values:
    matrix = np.empty((len(names), rows), np.float32)
    for row, name in zip(matrix, names, strict=True):
        row[:] = features[name]
    return matrix.T


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer of rectified units, beside a linear term, which is the last column of `weights`."""

    names: tuple[str, ...]
    weights: Values
    biases: Values
    outputs: Values

    @classmethod
    def loads(cls, text: str) -> Self:
        stored = json.loads(text)
        arrays = (list(stored["weights"].values()), stored["biases"], stored["outputs"])
        return cls(tuple(stored["weights"]), *(np.array(array, np.float32) for array in arrays))

    def dumps(self, source: str) -> str:
        """JSON with a feature to a line. `source` says what it was fitted on."""

        def listed(values: Values) -> str:
            return "[" + ",".join(f"{value:.4g}" for value in values) + "]"

        lines = (
            f"  {json.dumps(name)}: {listed(row)}" for name, row in zip(self.names, self.weights, strict=True)
        )
        return (
            f'{{"source": {json.dumps(source)},\n "biases": {listed(self.biases)},\n'
            f' "outputs": {listed(self.outputs)},\n "weights": {{\n' + ",\n".join(lines) + "\n}}\n"
        )

    def logits(self, matrix: Values) -> Values:
        # einsum uses no BLAS, whose threads would compete with the encoder's.
        hidden = np.einsum("rf,fh->rh", matrix, self.weights) + self.biases
        found: Values = (np.maximum(hidden[:, :-1], 0) * self.outputs).sum(1) + hidden[:, -1]
        return found

    def __call__(self, features: Features, rows: int) -> Values:
        return self.logits(as_matrix(features, self.names, rows))


def sigmoid(logits: Values) -> Values:
    return 0.5 + 0.5 * np.tanh(logits / 2)
