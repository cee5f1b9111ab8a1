"""Writing an ONNX graph whose matrix products are in integers."""

from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from scipy.linalg import hadamard

from recommender.engine.arrays import Floats

BLOCK = 64
_ROTATION = (hadamard(BLOCK) / BLOCK**0.5).astype(np.float32)
_FUSED = "com.microsoft"
_FUSED_OPERATORS = {"DynamicQuantizeMatMul", "FastGelu", "MultiHeadAttention"}

# The name of a value in the graph.
Value = str
Shape = tuple[int, ...]


class Graph:
    """Each weight goes to `weights_file` as it is added, so only one is in memory at a time."""

    def __init__(self, weights_file: IO[bytes]) -> None:
        self._file = weights_file
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def apply(self, operator: str, *inputs: Value | NDArray[Any], **attributes: Any) -> Value:
        names = [each if isinstance(each, Value) else self._constant(each) for each in inputs]
        output, domain = f"{operator}_{len(self._nodes)}", _FUSED if operator in _FUSED_OPERATORS else None
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def linear(self, rows: Value, weight: Floats, bias: Floats) -> Value:
        """rows @ weight.T + bias, in a third of the time that floats take.

        A few tokens, and a few of their channels, are hundreds of times larger than the rest, and would leave those no
        precision. So each token is scaled by itself, and each block of channels is first rotated, which spreads a
        large one over the block. The weights are rotated alike, so the product stays the same.
        """
        blocks = self.apply("MatMul", self.apply("Reshape", rows, np.array([-1, BLOCK])), _ROTATION)
        rows = self.apply("Reshape", blocks, np.array([1, -1, weight.shape[1]]))
        weight = (weight.reshape(-1, BLOCK) @ _ROTATION).reshape(weight.shape)
        sizes = self.apply("ReduceMax", self.apply("Abs", rows), axes=[-1])
        sizes = self.apply("Max", sizes, np.array(1e-12, np.float32))
        product = self.apply("DynamicQuantizeMatMul", self.apply("Div", rows, sizes), *_in_bytes(weight))
        return self.apply("Add", self.apply("Mul", product, sizes), bias)

    def save(self, path: Path, given: dict[Value, Shape], results: dict[Value, Shape]) -> None:
        """Beside the file of weights."""
        inputs, outputs = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in values.items()]
            for values in (given, results)
        )
        graph = helper.make_graph(self._nodes, path.stem, inputs, outputs, self._constants)
        operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=operator_sets, ir_version=8).SerializeToString())

    def _constant(self, array: NDArray[Any]) -> Value:
        tensor = numpy_helper.from_array(array, f"constant_{len(self._constants)}")
        if array.ndim > 1:
            place = {"location": Path(self._file.name).name, "offset": self._file.tell(), "length": array.nbytes}
            self._file.write(tensor.raw_data)
            tensor = TensorProto(name=tensor.name, dims=array.shape, data_type=tensor.data_type)
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in place.items():
                tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return tensor.name


def _in_bytes(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """The transposed weights as integers, and the size of each output's step.

    An x86 processor without VNNI multiplies two adjacent weights by inputs of up to 255, and adds the products in 16
    bits, which saturate. No two of these integers add up to more than 128, so that cannot happen.
    """
    pairs = weight[:, ::2] + weight[:, 1::2]
    steps = np.maximum(abs(weight).max(axis=1), abs(pairs).max(axis=1)).clip(1e-12) / 127
    return np.rint(weight.T / steps).astype(np.int8), steps
