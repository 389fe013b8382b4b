"""Judges the shapes and MACs of frozen TensorFlow graphs, without their stored shapes, by running them."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Callable

import keras_cases
import tensorflow as tf
from keras_cases import IMAGE, ROWS, Case, DrawCase, frozen, macs_in, observed_in
from oracle import run_oracle
from trials import Trial


def applied(shape: list[int], function: Callable[[Any], Any]) -> DrawCase:
    return lambda _: Case(shape, function)


def dilated(_: Random) -> Case:
    return Case(
        IMAGE, lambda x: tf.nn.conv2d(x, tf.ones([3, 2, 4, 5]), 1, [[0, 0], [1, 2], [0, 1], [0, 0]], dilations=2)
    )


CASES: dict[str, DrawCase] = {
    **keras_cases.CASES,
    "explicit": dilated,
    "slices": applied(IMAGE, lambda x: (x[:, 1:, ::-2, None], x[..., 0], tf.slice(x, [0, 1, 2, 0], [1, -1, 3, 2]))),
    "cuts": applied(IMAGE, lambda x: (*tf.split(x, 3, 1), *tf.split(x, [1, -1], 3), *tf.unstack(x))),
    "joins": applied(IMAGE, lambda x: (tf.concat([x, x], -2), tf.stack([x, x], 1), tf.tile(x, [1, 2, 1, 3]))),
    "picks": applied(ROWS, lambda x: (tf.gather(x, [[0, 1]], axis=2), tf.gather_nd(x, [[0, 1]]), *tf.math.top_k(x, 3))),
    "reductions": applied(IMAGE, lambda x: (tf.reduce_mean(x, [1, 2]), tf.reduce_max(x, -1, True), tf.argmax(x, 1))),
    "blocks": applied(IMAGE, lambda x: (tf.nn.depth_to_space(x, 2), tf.space_to_batch(x, [2, 3], [[0, 0], [0, 0]]))),
    "computed": applied(IMAGE, lambda x: tf.reshape(x, [tf.shape(x)[0] * 3, -1]) + tf.cast(tf.size(x), tf.float32)),
    "choices": applied(ROWS, lambda x: (x > 0, tf.where(x > 0, x, 0.0), tf.one_hot(tf.argmax(x), 3))),
    "products": applied(ROWS, lambda x: (tf.matmul(x, x, transpose_b=True), tf.matmul(x[0], x[1], transpose_a=True))),
}


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    case = draw(random)
    case.function(tf.ones(case.shape))
    function = frozen(case.function, case.shape)
    results = function(tf.ones(case.shape))
    graph = function.graph.as_graph_def()
    for node in graph.node:
        node.attr.pop("_output_shapes", None)
    is_text = random.random() < 0.5
    path = Path(tf.io.write_graph(graph, str(folder), "model.pbtxt" if is_text else "model.pb", as_text=is_text))
    observed = dict(zip((output.op.name for output in function.outputs), observed_in(results).values()))
    if not any("Enter" in node.op for node in graph.node):
        inner = [node.outputs[0] for node in function.graph.get_operations() if node.outputs and node.inputs]
        values = function.prune(function.inputs, inner)(tf.ones(case.shape))
        observed.update(zip((each.op.name for each in inner), observed_in(values).values()))
    return Trial(path, observed, case.macs(results) if case.macs else macs_in(function.graph))


if __name__ == "__main__":
    run_oracle("TensorFlow", "tensorflow", {name: partial(trial, case) for name, case in CASES.items()}, rounds=2)
