"""A small writer of ONNX graphs, which streams their weights to a file beside them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

MICROSOFT = "com.microsoft"
FLOAT, INT64 = TensorProto.FLOAT, TensorProto.INT64
_PAGE = 4096

Operand = str | NDArray[Any]
"""The name of a value in the graph, or a constant."""


class Graph:
    def __init__(self, path: Path, inputs: Mapping[str, int]) -> None:
        self._path = path
        self._weights = path.with_suffix(".weights")
        self._weights.write_bytes(b"")
        self._graph = helper.make_graph([], path.stem, [_value(*item) for item in inputs.items()], [])

    def op(self, kind: str, *operands: Operand, domain: str = "", **attributes: Any) -> str:
        return self.ops(kind, 1, *operands, domain=domain, **attributes)[0]

    def ops(
        self, kind: str, results: int, *operands: Operand, domain: str = "", **attributes: Any
    ) -> list[str]:
        inputs = [x if isinstance(x, str) else self._constant(x) for x in operands]
        name = f"{kind}_{len(self._graph.node)}"
        outputs = [f"{name}_{i}" for i in range(results)]
        self._graph.node.append(helper.make_node(kind, inputs, outputs, name, domain=domain, **attributes))
        return outputs

    def save(self, outputs: Mapping[str, str]) -> None:
        for name, value in outputs.items():
            self._graph.node.append(helper.make_node("Identity", [value], [name]))
            self._graph.output.append(_value(name, FLOAT))
        sets = [helper.make_opsetid("", 21), helper.make_opsetid(MICROSOFT, 1)]
        model = helper.make_model(self._graph, opset_imports=sets, ir_version=10)
        self._path.write_bytes(model.SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        if array.nbytes < 8 * _PAGE:
            self._graph.initializer.append(numpy_helper.from_array(array, name))
            return name
        with self._weights.open("ab") as stream:
            stream.write(bytes(-stream.tell() % _PAGE))
            place = {"location": self._weights.name, "offset": stream.tell(), "length": array.nbytes}
            stream.write(np.ascontiguousarray(array).data)
        self._graph.initializer.add(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
            external_data=[onnx.StringStringEntryProto(key=k, value=str(v)) for k, v in place.items()],
        )
        return name


def _value(name: str, kind: int) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, kind, None)
