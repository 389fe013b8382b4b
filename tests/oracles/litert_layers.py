"""TensorFlow Lite's convolutions, pools and products. MACs are those of the plain float layer."""

from __future__ import annotations

from functools import partial
from math import prod
from random import Random
from typing import Any

from litert_runtime import Case, DrawCase, Fed, integers, ones, options


def window(random: Random, axes: str, dilation: bool = True) -> dict[str, int]:
    """Padding 0 is SAME, and 1 is VALID."""
    fields = {"padding": random.randint(0, 1), **{f"stride{axis}": random.randint(1, 3) for axis in axes}}
    if dilation:
        fields.update({f"dilation{axis}Factor": random.randint(1, 2) for axis in axes})
    return fields


def dtypes(random: Random) -> tuple[str, str, str]:
    """Of the data, the weights and the bias: float, hybrid or quantised."""
    return random.choice([("float32",) * 3, ("float32", "int8", "float32"), ("int8", "int8", "int32")])


def convolution(random: Random) -> Case:
    data, weights, bias = dtypes(random)
    filters = ones(6, random.randint(1, 2), random.randint(1, 3), random.choice([4, 4, 2]), dtype=weights)
    inputs = [Fed([2, None, 8, 4], data), filters, ones(6, dtype=bias)]
    return Case(inputs, options("Conv2D", **window(random, "HW")), [data], lambda x, y: prod(y) * filters[0].size)


def depthwise(random: Random) -> Case:
    multiplier = random.randint(1, 3)
    inputs = [Fed([2, None, 8, 4]), ones(1, 2, 3, 4 * multiplier), ones(4 * multiplier)]
    fields = options("DepthwiseConv2D", depthMultiplier=multiplier, **window(random, "HW"))
    return Case(inputs, fields, macs=lambda x, y: prod(y) * 6)


def convolution_3d(random: Random) -> Case:
    inputs = [Fed([2, None, 6, 8, 4]), ones(2, 1, 3, 4, 5), random.choice([None, ones(5)])]
    return Case(inputs, options("Conv3D", **window(random, "DHW")), macs=lambda x, y: prod(y) * 24)


def transposed(random: Random) -> Case:
    stride = random.randint(1, 3)
    inputs = [integers([2, 3 * stride, 5 * stride, 6]), ones(6, 2, 3, 4), Fed([2, 3, 5, 4]), ones(6)]
    fields = options("TransposeConv", strideH=stride, strideW=stride)
    return Case(inputs[: random.randint(3, 4)], fields, macs=lambda x, y: prod(x) * 36)


def transposed_3d(random: Random) -> Case:
    stride = random.randint(1, 3)
    inputs = [integers([2, 2 * stride, 3, 5, 6]), ones(2, 1, 3, 6, 4), Fed([2, 2, 3, 5, 4])]
    return Case(inputs, options("Conv3D", strideD=stride, strideH=1, strideW=1), macs=lambda x, y: prod(x) * 36)


def pool(random: Random) -> Case:
    sizes = {"filterHeight": random.randint(1, 4), "filterWidth": random.randint(1, 4)}
    return Case([Fed([2, None, 8, 4])], options("Pool2D", **sizes, **window(random, "HW", dilation=False)))


def fully_connected(random: Random) -> Case:
    data, weights, bias = dtypes(random)
    shape: Any = random.choice([[None, 6], [2, None, 6], [None, 2, 3], [6]])
    inputs = [Fed(shape, data), ones(5, 6, dtype=weights), random.choice([None, ones(5, dtype=bias)])]
    return Case(inputs, options("FullyConnected", keepNumDims=random.random() < 0.5), [data], lambda x, y: prod(x) * 5)


def batch_matmul(random: Random) -> Case:
    flips = {"adjX": random.random() < 0.5, "adjY": random.random() < 0.5}
    left = [*random.choice([[], [2], [3, 1]]), *([5, None] if flips["adjX"] else [None, 5])]
    right = [*random.choice([[], [2], [1, 2]]), *([7, 5] if flips["adjY"] else [5, 7])]
    return Case([Fed(left), Fed(right)], options("BatchMatMul", **flips), macs=lambda x, y: prod(y) * 5)


def state(*shape: int) -> Fed:
    return Fed(shape, is_state=True)


def lstm_weights(random: Random) -> tuple[list[Any], int]:
    """For 5 inputs and 6 cells, with the size of the result."""
    size = random.choice([6, 4])
    gate: Any = random.choice([lambda weights: weights, lambda weights: None])
    peepholes = random.choice([[gate(ones(6)), ones(6), ones(6)], [None] * 3])
    matrices = [gate(ones(6, 5)), *[ones(6, 5)] * 3, gate(ones(6, size)), *[ones(6, size)] * 3]
    return [*matrices, *peepholes, gate(ones(6)), *[ones(6)] * 3, ones(4, 6) if size == 4 else None, None], size


def recurrent_case(inputs: list[Any], fields: Any, results: int = 1) -> Case:
    matrices = sum(given.size for given in inputs if getattr(given, "ndim", 0) == 2)
    return Case(inputs, fields, ["float32"] * results, lambda x, y: prod(x[:-1]) * matrices)


def sequence(is_time_major: bool) -> Fed:
    return Fed([None, 2, 5] if is_time_major else [2, None, 5])


def lstm(random: Random) -> Case:
    weights, size = lstm_weights(random)
    return recurrent_case([Fed([2, 5]), *weights, state(2, size), state(2, 6)], options("LSTM"))


def sequence_lstm(random: Random) -> Case:
    weights, size = lstm_weights(random)
    fields = options("UnidirectionalSequenceLSTM", timeMajor=random.random() < 0.5)
    return recurrent_case([sequence(fields.timeMajor), *weights, state(2, size), state(2, 6)], fields)


def bidirectional_lstm(random: Random) -> Case:
    weights, size = lstm_weights(random)
    fields = options("BidirectionalSequenceLSTM", timeMajor=random.random() < 0.5, mergeOutputs=random.random() < 0.5)
    inputs = [sequence(fields.timeMajor), *weights * 2, *[state(2, size), state(2, 6)] * 2, *[None] * 9]
    return recurrent_case(inputs, fields, 1 if fields.mergeOutputs else 2)


def rnn_weights() -> list[Any]:
    return [ones(6, 5), ones(6, 6), ones(6), state(2, 6)]


def sequence_rnn(random: Random) -> Case:
    fields = options("SequenceRNN", timeMajor=random.random() < 0.5)
    return recurrent_case([sequence(fields.timeMajor), *rnn_weights()], fields)


def bidirectional_rnn(random: Random) -> Case:
    fields = options("BidirectionalSequenceRNN", timeMajor=random.random() < 0.5, mergeOutputs=random.random() < 0.5)
    inputs = [sequence(fields.timeMajor), *rnn_weights() * 2, *[None] * 3]
    return recurrent_case(inputs, fields, 1 if fields.mergeOutputs else 2)


def svdf(random: Random) -> Case:
    inputs = [Fed([2, 5]), ones(6, 5), ones(6, 4), None, state(2, 24)]
    return recurrent_case(inputs, options("SVDF", rank=random.randint(1, 3)))


def branch(random: Random) -> Case:
    graphs = [(name, Case([Fed([None, 3])])) for name in ("ABS", "NEG")]
    fields = options("If", thenSubgraphIndex=1, elseSubgraphIndex=2)
    return Case([Fed([1], "bool"), Fed([None, 3])], fields, subgraphs=graphs)


def loop(random: Random) -> Case:
    condition = Case([Fed([1]), ones(1) * 9], dtypes=["bool"])
    graphs = [("LESS", condition), ("ADD", Case([Fed([1]), ones(1)], options("Add")))]
    return Case([Fed([1])], options("While", condSubgraphIndex=1, bodySubgraphIndex=2), subgraphs=graphs)


def resize(name: str, random: Random) -> Case:
    return Case([Fed([2, None, 5, 3]), integers([random.randint(1, 9), 4])], options(name))


CASES: dict[str, DrawCase] = {
    "CONV_2D": convolution,
    "DEPTHWISE_CONV_2D": depthwise,
    "CONV_3D": convolution_3d,
    "TRANSPOSE_CONV": transposed,
    "CONV_3D_TRANSPOSE": transposed_3d,
    **dict.fromkeys(["AVERAGE_POOL_2D", "MAX_POOL_2D", "L2_POOL_2D"], pool),
    "RESIZE_BILINEAR": partial(resize, "ResizeBilinear"),
    "RESIZE_NEAREST_NEIGHBOR": partial(resize, "ResizeNearestNeighbor"),
    "FULLY_CONNECTED": fully_connected,
    "BATCH_MATMUL": batch_matmul,
    "LSTM": lstm,
    "UNIDIRECTIONAL_SEQUENCE_LSTM": sequence_lstm,
    "BIDIRECTIONAL_SEQUENCE_LSTM": bidirectional_lstm,
    "RNN": lambda random: recurrent_case([Fed([2, 5]), *rnn_weights()], options("RNN")),
    "UNIDIRECTIONAL_SEQUENCE_RNN": sequence_rnn,
    "BIDIRECTIONAL_SEQUENCE_RNN": bidirectional_rnn,
    "SVDF": svdf,
    "IF": branch,
    "WHILE": loop,
}
