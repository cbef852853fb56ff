"""LaBSE's twelve layers as an ONNX graph whose matrix products are in 8 bits.

Rounding a whole batch on one scale spoils the vectors, because a few channels are far larger than the rest.
So each token has its own scale, which also makes a text's vector independent of its batch, and the large
channels hand part of their size to the weights (SmoothQuant; Xiao et al., 2023).
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper

from matcher.core.arrays import Floats
from matcher.embedding.runtime import open_network

_LAYERS, _HEADS, _WIDTH = 12, 12, 768
_EPSILON = 1e-12
_LARGEST_INPUT, _LARGEST_WEIGHT = 255, 127
_LEAST_SIZE = 0.05  # A channel that is idle in the sample may not be in other texts.
_RUNTIME = "com.microsoft"  # The operators that ONNX Runtime adds to the standard.
_OPERATOR_SETS = {"": 18, _RUNTIME: 1}
_FILE_FORMAT = 8


class _Rounding(NamedTuple):
    zero: int
    """The byte that stands for 0."""
    smoothing: float
    """How much of a channel's size goes to the weights, from 0 to 1."""


_USUAL = _Rounding(zero=128, smoothing=0.5)
_AFTER_GELU = _Rounding(zero=32, smoothing=0.25)  # Hardly negative, and each token has its own peaks.


def quantised_network(weights: Mapping[str, Floats], sample: Floats) -> bytes:
    """An ONNX file that takes `pieces` (texts by tokens by channels) and gives one vector per text.

    :param weights: The published tensors, by name.
    :param sample: Such an input, which shows what channels are large.
    """
    rough = _Graph(weights, {})
    measured = open_network(rough.serialised(list(rough.sizes.values()))).run(None, {"pieces": sample})
    smooth = _Graph(weights, dict(zip(rough.sizes, measured, strict=True)))
    return smooth.serialised([smooth.vectors])


class _Graph:
    """Each method adds operators, and returns the name of their result. A row is one token."""

    def __init__(self, weights: Mapping[str, Floats], known_sizes: Mapping[str, Floats]) -> None:
        self._weights, self._known_sizes = weights, known_sizes
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self.sizes: dict[str, str] = {}
        """By the name of a linear layer, the root mean square of each channel of its input."""
        self._texts, self._length = (
            self._add("Shape", "pieces", start=axis, end=axis + 1) for axis in (0, 1)
        )
        tokens = self._embedded()
        for layer in range(_LAYERS):
            tokens = self._layer(tokens, f"encoder.layer.{layer}", last=layer == _LAYERS - 1)
        head = self._add("Gemm", tokens, weights["linear.weight"], weights["linear.bias"], transB=1)
        self.vectors = self._add("Tanh", head)

    def serialised(self, outputs: list[str]) -> bytes:
        needed, nodes = set(outputs), []
        for node in reversed(self._nodes):
            if node.output[0] in needed:
                needed.update(node.input)
                nodes.append(node)
        graph = helper.make_graph(
            nodes[::-1],
            "LaBSE",
            [helper.make_tensor_value_info("pieces", TensorProto.FLOAT, ["texts", "length", _WIDTH])],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            [constant for constant in self._constants if constant.name in needed],
        )
        sets = [helper.make_opsetid(*each) for each in _OPERATOR_SETS.items()]
        model = helper.make_model(graph, opset_imports=sets, ir_version=_FILE_FORMAT)
        return bytes(model.SerializeToString())

    def _embedded(self) -> str:
        table = self._weights["embeddings.position_embeddings.weight"]
        table = table + self._weights["embeddings.token_type_embeddings.weight"][0]
        placed = self._add("Add", "pieces", self._add("Slice", table, [0], self._length))
        return self._normalised(self._add("Reshape", placed, [-1, _WIDTH]), "embeddings")

    def _layer(self, tokens: str, name: str, *, last: bool) -> str:
        attended = self._attention(tokens, f"{name}.attention.self")
        if last:  # Only each text's first token is read from here on.
            tokens, attended = (self._first_tokens(each) for each in (tokens, attended))
        tokens = self._residual(tokens, attended, f"{name}.attention.output", _USUAL)
        wide = self._add("Gelu", self._linear(tokens, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self._residual(tokens, wide, f"{name}.output", _AFTER_GELU)

    def _attention(self, tokens: str, name: str) -> str:
        size = _WIDTH // _HEADS
        joined = self._linear(tokens, f"{name}.query", f"{name}.key", f"{name}.value")
        parts = self._add("Transpose", self._by_text(joined, 3, _HEADS, size), perm=[2, 0, 3, 1, 4])
        query, key, value = (self._add("Gather", parts, part) for part in range(3))
        scores = self._add("FusedMatMul", query, key, alpha=size**-0.5, transB=1, domain=_RUNTIME)
        mixed = self._add("MatMul", self._add("Softmax", scores), value)
        return self._add("Reshape", self._add("Transpose", mixed, perm=[0, 2, 1, 3]), [-1, _WIDTH])

    def _first_tokens(self, tokens: str) -> str:
        return self._add("Gather", self._by_text(tokens, _WIDTH), 0, axis=1)

    def _by_text(self, tokens: str, *shape: int) -> str:
        return self._add("Reshape", tokens, self._add("Concat", self._texts, self._length, shape, axis=0))

    def _residual(self, tokens: str, update: str, name: str, rounding: _Rounding) -> str:
        update = self._linear(update, f"{name}.dense", rounding=rounding)
        return self._normalised(self._add("Add", tokens, update), name)

    def _normalised(self, tokens: str, name: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._add("LayerNormalization", tokens, scale, shift, epsilon=_EPSILON)

    def _linear(self, tokens: str, *names: str, rounding: _Rounding = _USUAL) -> str:
        """The outputs of the named linear layers, side by side."""
        matrix, bias = (
            np.concatenate([self._weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")
        )
        squares = self._add("ReduceMean", self._add("Mul", tokens, tokens), [0], keepdims=0)
        self.sizes[names[0]] = self._add("Sqrt", squares)
        if (sizes := self._known_sizes.get(names[0])) is not None:
            handed_over = (np.maximum(sizes, _LEAST_SIZE) / matrix.std(axis=0)) ** rounding.smoothing
            tokens, matrix = self._add("Mul", tokens, 1 / handed_over), matrix * handed_over
        return self._add("Add", self._product(tokens, matrix, rounding.zero), bias)

    def _product(self, tokens: str, matrix: Floats, zero: int) -> str:
        # x86 processors without VNNI add neighbouring products in 16 bits, so each such sum must fit too.
        reach = np.abs(np.hstack([matrix, matrix[:, ::2] + matrix[:, 1::2]])).max(axis=1)
        steps = reach / _LARGEST_WEIGHT
        rounded = np.round(matrix.T / steps).astype(np.int8)
        up, down = (
            self._add("Div", self._add(end, tokens, [1], keepdims=0), np.float32(room))
            for end, room in (("ReduceMax", _LARGEST_INPUT - zero), ("ReduceMin", -zero))
        )
        token_steps = self._add("Max", up, down)
        zeros = self._add("Expand", np.uint8(zero), self._add("Shape", token_steps))
        small = self._add("QuantizeLinear", tokens, token_steps, zeros, axis=0)
        inputs = small, rounded, np.float32(1), steps, np.uint8(zero)
        product = self._add("MatMulIntegerToFloat", *inputs, domain=_RUNTIME)
        return self._add("Mul", product, self._add("Unsqueeze", token_steps, [1]))

    def _add(self, operator: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
