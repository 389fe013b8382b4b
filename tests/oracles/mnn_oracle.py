"""Judges shapes, dtypes and MACs by MNN's runtime. With MNN_FILES set to a pattern, it judges those files instead."""

from __future__ import annotations

import glob
import os
from pathlib import Path
from random import Random
from typing import Any, Callable

import MNN
import numpy as np
import onnx
from converted_networks import NETWORKS, Network
from mnn_layer_cases import LAYER_CASES, SHAPE_CASES
from mnn_runtime import convert, observe, operator_maker, run
from mnn_tensor_cases import TENSOR_CASES
from operator_cases import Fed, sizes
from oracle import run_oracle
from program import info
from trials import Maker, Trial

F = MNN.expr
# The converter crashes on these, or has no static form of them.
NEVER_STATIC = ("sized_transposed_convolution", "branch")


def size_options(inputs: dict[str, list[int]]) -> list[str]:
    return [f"--input={name}={'x'.join(map(str, shape))}" for name, shape in inputs.items()]


def converted_maker(build: Callable[[Network], object], is_static: bool) -> Maker:
    def make(random: Random, folder: Path) -> Trial:
        net = Network(random)
        build(net)
        is_open = not is_static and random.random() < 0.5
        onnx.save(net.model(is_open), str(folder / "model.onnx"))
        options = random.choice([[], ["--fp16"], ["--weightQuantBits", "8"], ["--optimizeLevel", "2"]])
        options += ["--saveStaticModel"] if is_static else []
        options += ["--useOriginRNNImpl"] if is_static or random.random() < 0.7 else []
        path = convert("ONNX", folder / "model.onnx", "--keepInputFormat=1", *options)
        results = run(path, {name: Fed(shape, layout="NCHW") for name, shape in net.inputs.items()}, net.outputs)
        if not is_static and len(info(path)["graphs"]) == 1:
            results = {**observe(path, net.inputs), **results}
        return Trial(path, results, net.macs(results), size_options(net.inputs) if is_open else [])

    return make


def expression_maker(build: Callable[[Any], Any]) -> Maker:
    def make(random: Random, folder: Path) -> Trial:
        shape = [random.randint(1, 2), 6, *sizes(random, 2, 5, 9)]
        images = F.placeholder(shape, F.NC4HW4)
        images.name = "x"
        result = build(images)
        result.name = "y"
        path = folder / "model.mnn"
        F.save([result], str(path))
        return Trial(path, {**observe(path, {"x": shape}), **run(path, {"x": Fed(shape, layout="NC4HW4")}, ["y"])})

    return make


def constant(*shape: int) -> Any:
    return F.const(np.ones(shape, np.float32), list(shape), F.NCHW)


def packed_constant(images: Any) -> Any:
    packed = F.convert(constant(*images.shape), F.NC4HW4)
    packed.fix_as_const()
    return packed


EXPRESSIONS: dict[str, Callable[[Any], Any]] = {
    "convolution": lambda x: F.conv2d(x, constant(3, 6, 3, 2), constant(3), [2, 1], [1, 0]),
    "transposed_convolution": lambda x: F.conv2d_transpose(x, constant(6, 3, 3, 2), constant(3), [2, 1], [1, 0]),
    "pooling": lambda x: F.avg_pool(x, [3, 2], [2, 2], F.SAME),
    "resize": lambda x: F.resize(x, 1.5, 2.0),
    "shuffle": lambda x: F.channel_shuffle(x, 2),
    "packed_constant": lambda x: x + packed_constant(x),
    "split": lambda x: F.split(F.convert(x, F.NHWC), [2], 1)[1],
    "indexing": lambda x: F.convert(x, F.NCHW)[0, 1:, ::2],
}


def file_maker(path: Path) -> Maker:
    def make(_: Random, __: Path) -> Trial:
        graph = info(path)["graphs"][0]
        inputs = {
            value["name"]: [size or (1 if axis == 0 else 32) for axis, size in enumerate(value["shape"])]
            for value in (graph["values"][index] for index in graph.get("inputs", []))
            if value.get("shape")
        }
        names = {value.get("name") for value in graph["values"]}
        results = {name: result for name, result in observe(path, inputs).items() if name in names}
        # Models for benchmarks have had their weights removed.
        return Trial(path, results, options=size_options(inputs), true_warnings=["missing-data"])

    return make


def main() -> None:
    title = f"MNN {MNN.version()}"
    if "MNN_FILES" in os.environ:
        paths = sorted(Path(name).resolve() for name in glob.glob(os.environ["MNN_FILES"]))
        run_oracle(title, "mnn", {path.name: file_maker(path) for path in paths}, 1)
    makers = {
        name: operator_maker(name.split(".")[0], table, draw, name not in SHAPE_CASES)
        for name, (table, draw) in {**TENSOR_CASES, **LAYER_CASES, **SHAPE_CASES}.items()
    }
    makers.update({f"expression.{name}": expression_maker(build) for name, build in EXPRESSIONS.items()})
    makers.update({f"onnx.{name}": converted_maker(build, False) for name, build in NETWORKS.items()})
    makers.update(
        {f"static.{name}": converted_maker(build, True) for name, build in NETWORKS.items() if name not in NEVER_STATIC}
    )
    run_oracle(title, "mnn", makers, 6)


if __name__ == "__main__":
    main()
