"""Small networks after ONNX Runtime's own optimiser and quantisers, which must cost what the float original does."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx_cases import Case, cases, observed, session_of
from onnxruntime import quantization
from trials import Observed, Trial


def random_weight(c: Case, *shape: int) -> str | None:
    return c.constant(np.random.default_rng(c.number(0, 999)).normal(size=shape), "float32")


def convolutional_network(c: Case) -> tuple[list[str], int]:
    """The channels fill whole blocks, since a blocked convolution also computes its padding."""
    size, stride = 2 * c.number(3, 6), c.number(1, 2)
    window: dict[str, Any] = {"pads": [1] * 4, "kernel_shape": [3, 3]}
    stem = c.add("Relu", *c.add("Conv", c.data([1, 3, size, size]), random_weight(c, 16, 3, 3, 3), **window))
    inner = c.add("Sigmoid", *c.add("Conv", *stem, random_weight(c, 16, 1, 3, 3), group=16, **window))
    joined = c.add("Concat", *c.add("Add", *stem, *inner), *c.add("Mul", *stem, *inner), axis=1)
    pooled = c.add(c.pick("MaxPool", "AveragePool"), *joined, kernel_shape=[stride] * 2, strides=[stride] * 2)
    last = c.add("GlobalAveragePool", *c.add("Conv", *pooled, random_weight(c, 16, 32, 1, 1)))
    scores = c.add("Softmax", *c.add("Gemm", *c.add("Flatten", *last), random_weight(c, 5, 16), transB=1))
    return scores, size * size * 16 * (27 + 9) + (size // stride) ** 2 * 16 * 32 + 80


def transformer(c: Case) -> tuple[list[str], int]:
    length, width = c.number(2, 7), 32
    tokens = c.add("Gather", random_weight(c, 9, width), c.data([1, length], "int64"))
    query, key, value = (c.add("MatMul", *tokens, random_weight(c, width, width)) for _ in range(3))
    scores = c.add("Div", *c.add("MatMul", *query, *c.add("Transpose", *key, perm=[0, 2, 1])), c.constant(4, "float32"))
    mixed = c.add("Add", *c.add("MatMul", *c.add("Softmax", *scores), *value), *tokens)
    normal = c.add("LayerNormalization", *mixed, random_weight(c, width), random_weight(c, width))
    wide = c.add("Add", *c.add("MatMul", *normal, random_weight(c, width, 64)), random_weight(c, 64))
    return c.add("Mul", *wide, *c.add("Sigmoid", *wide)), length * width * (3 * width + 2 * length + 64)


class OneSample(quantization.CalibrationDataReader):
    def __init__(self, feeds: dict[str, Any]) -> None:
        self.samples = iter([feeds])

    def get_next(self) -> Any:
        return next(self.samples, None)


def quantise(c: Case) -> None:
    if c.type == "dynamic":
        quantization.quantize_dynamic(c.path, c.path, weight_type=quantization.QuantType.QUInt8)
    elif c.type != "float":
        form = quantization.QuantFormat.QDQ if c.type == "qdq" else quantization.QuantFormat.QOperator
        codes = {"activation_type": quantization.QuantType.QUInt8, "per_channel": c.pick(True, False)}
        quantization.quantize_static(c.path, c.path, OneSample(c.feeds), quant_format=form, **codes)


@cases("float qdq operators dynamic")
def converted(c: Case) -> Trial:
    c.is_symbolic, c.opset = False, 21
    results, macs = c.pick(convolutional_network, transformer)(c)
    c.finish(results)
    onnx.save(onnx.shape_inference.infer_shapes(onnx.load(c.path)), c.path)
    quantise(c)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = c.pick(*onnxruntime.GraphOptimizationLevel.__members__.values())
    path = c.path.with_name(c.pick("optimised.onnx", "optimised.onnx", "optimised.ort"))
    options.optimized_model_filepath = str(path)
    found: dict[str | int, Observed] = {0: observed(session_of(c.path, options).run(None, c.feeds)[0])}
    if path.suffix == ".onnx":
        model = onnx.load(path)
        names = [name for node in model.graph.node for name in node.output if name]
        del model.graph.value_info[:]
        del model.graph.output[:]
        model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
        onnx.save(model, path)
        found = dict(zip(names, map(observed, session_of(path).run(None, c.feeds))))
    return Trial(path, found, macs)
