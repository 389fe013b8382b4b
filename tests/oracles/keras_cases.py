"""Keras layers, and TensorFlow's own count of their products."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any, Callable

import keras
import tensorflow as tf
from keras import layers
from tensorflow.python.framework import ops
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2
from trials import Observed

IMAGE, ROWS = [2, 12, 9, 4], [2, 7, 8]
PRODUCTS = {"Conv2D", "Conv3D", "DepthwiseConv2dNative", "MatMul", "BatchMatMulV2"}


@dataclass
class Case:
    shape: list[int]
    function: Callable[[Any], Any]
    # For products that TensorFlow's counter does not know, or counts with the zeros of a dilation.
    macs: Callable[[Any], int] | None = None


DrawCase = Callable[[Random], Case]


def frozen(function: Callable[[Any], Any], shape: list[int]) -> Any:
    traced = tf.function(function, autograph=False).get_concrete_function(tf.TensorSpec(shape, name="x"))
    return convert_variables_to_constants_v2(traced)


def macs_in(graph: Any) -> int:
    nodes = [node for node in graph.as_graph_def().node if node.op in PRODUCTS]
    return sum(int(ops.get_stats_for_node_def(graph, node, "flops").value) for node in nodes) // 2


def observed_in(results: Any) -> dict[str | int, Observed]:
    return {index: Observed(each.dtype.name, list(each.shape)) for index, each in enumerate(tf.nest.flatten(results))}


def windowed(name: str, *arguments: Any) -> DrawCase:
    def draw(random: Random) -> Case:
        axes = int(name.removesuffix("Transpose")[-2])
        shape = [2, 12, 9, 8][: axes + 1] + [4]
        size = random.randint(1, 3)
        layer = getattr(layers, name)(
            *arguments, size, strides=random.randint(1, 2), padding=random.choice(["same", "valid"])
        )
        if name.endswith("Transpose"):
            return Case(shape, layer, lambda _: int(tf.reduce_prod(shape)) * arguments[0] * size**axes)
        return Case(shape, layer)

    return draw


def recurrent(name: str, gates: int) -> DrawCase:
    def draw(random: Random) -> Case:
        layer = getattr(layers, name)(3, return_sequences=random.random() < 0.5)
        directions = random.randint(1, 2)
        macs = directions * 2 * 7 * gates * 3 * (8 + 3)
        return Case(ROWS, layers.Bidirectional(layer) if directions == 2 else layer, lambda _: macs)

    return draw


def attention(_: Random) -> Case:
    layer = layers.MultiHeadAttention(2, 3)
    return Case(ROWS, lambda x: layer(x, x), lambda _: 2 * 7 * 6 * (4 * 8 + 2 * 7))


def chain(shape: list[int], *steps: Callable[[], Any]) -> DrawCase:
    def draw(_: Random) -> Case:
        made = [step() for step in steps]

        def run(x: Any) -> Any:
            for layer in made:
                x = layer(x)
            return x

        return Case(shape, run)

    return draw


def nested(_: Random) -> Case:
    inner = keras.Sequential([keras.Input([7, 8]), layers.Dense(8), layers.ReLU()])
    join = layers.Concatenate(1)
    return Case(ROWS, lambda x: join([inner(x), inner(inner(x))]))


CASES: dict[str, DrawCase] = {
    **{name: windowed(name, 6) for name in ("Conv1D", "Conv2D", "Conv3D", "SeparableConv1D", "SeparableConv2D")},
    **{name: windowed(name, 6) for name in ("Conv1DTranspose", "Conv2DTranspose")},
    **{name: windowed(name) for name in ("DepthwiseConv1D", "DepthwiseConv2D", "MaxPooling1D", "MaxPooling2D")},
    **{name: windowed(name) for name in ("MaxPooling3D", "AveragePooling1D", "AveragePooling2D")},
    **{name: recurrent(name, gates) for name, gates in (("SimpleRNN", 1), ("GRU", 3), ("LSTM", 4))},
    "attention": attention,
    "nested": nested,
    "dilated": chain(
        IMAGE, lambda: layers.Conv2D(4, 3, groups=1), lambda: layers.DepthwiseConv2D(2, depth_multiplier=2)
    ),
    "head": chain(IMAGE, layers.BatchNormalization, layers.GlobalAveragePooling2D, lambda: layers.Dense(3, "softmax")),
    "flat": chain(IMAGE, layers.PReLU, layers.Flatten, lambda: layers.Dropout(0.1), lambda: layers.RepeatVector(3)),
    "margins": chain(IMAGE, lambda: layers.ZeroPadding2D(((1, 2), (0, 3))), lambda: layers.Cropping2D((2, 1))),
    "sizes": chain(
        IMAGE, lambda: layers.UpSampling2D((2, 3)), lambda: layers.Resizing(5, 6), layers.LayerNormalization
    ),
    "axes": chain(IMAGE, lambda: layers.Permute((2, 1, 3)), lambda: layers.Reshape((-1, 6)), layers.GlobalMaxPooling1D),
}
