"""Judges the real values of quantised weights by ONNX Runtime: onnx_values.py [--only RE] [PUBLISHED.onnx...]

Each trial has the runtime's own quantisers or optimiser convert a small float model. Netloupe's values then take the
place of the float model's weights, and both models must give the same for an identity matrix.
"""

from __future__ import annotations

import argparse
import json
import logging
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, Iterator

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnx_quantisers import Case, cases, model_of, output_of
from program import PROGRAM, run


def real_values(path: Path, name: str, folder: Path) -> Any:
    run("tensor", path, name, "--dequantize", "-o", folder / "values.npy")
    return np.load(folder / "values.npy")


def stored_in_place_of(original: Any, converted: Any) -> dict[str, str]:
    """Converters rename weights, so the weights go by their sizes, and a bias by its dtype."""
    by_size = sorted(converted.graph.initializer, key=lambda tensor: -numpy_helper.to_array(tensor).size)
    codes = [tensor for tensor in by_size if not re.search("scale|zero|zp|absmax|g_idx", tensor.name)]
    names = {}
    for tensor in original.graph.initializer:
        if tensor.name == "b":
            for bias in codes:
                if bias.data_type == onnx.TensorProto.INT32:
                    names["b"] = bias.name
        elif tensor.name in ("w", "r"):
            names[tensor.name] = codes["wr".index(tensor.name)].name
    return names


def error_in(result: Any, expected: Any, converted: Any) -> float:
    """Beyond what the codes in which the converted model holds its result explain."""
    last = next(node for node in converted.graph.node if "y" in node.output)
    if last.op_type != "DequantizeLinear" or any(node.op_type == "Gather" for node in converted.graph.node):
        return float(np.abs(result - expected).max())
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in converted.graph.initializer}
    step, zero_point = float(stored[last.input[1]]), stored[last.input[2]]
    codes = np.iinfo(zero_point.dtype)
    clipped = np.clip(result, (codes.min - int(zero_point)) * step, (codes.max - int(zero_point)) * step)
    return float(np.abs(clipped - expected).max() - step / 2)


def cosine_is_right(folder: Path, before: Any, after: Any) -> bool | None:
    """None if `diff` does not pair the weights."""
    words = [str(PROGRAM), "diff", "--json", str(folder / "float.onnx"), str(folder / "converted.onnx")]
    report = json.loads(subprocess.run(words, capture_output=True, check=False).stdout)
    found = [weight.get("cosine_similarity") for weight in report["weights"] if weight["a"] == "w"]
    if not found or found[0] is None:
        return None
    return bool(abs(found[0] - np.sum(before * after) / np.linalg.norm(before) / np.linalg.norm(after)) < 1e-5)


def judge(case: Case, folder: Path, verdicts: Counter[str], operators: set[str]) -> None:
    original, path = case.model, folder / "converted.onnx"
    onnx.save(original, folder / "float.onnx")
    try:
        case.convert(folder / "float.onnx", path)
        expected = output_of(onnx.load(path), case.feed)
    except Exception as error:
        print(f"refused {case.name}: {' '.join(str(error).split())[:160]}")
        verdicts["refused"] += 1
        return

    converted, rebuilt = onnx.load(path), onnx.load(folder / "float.onnx")
    operators.update(node.op_type for node in converted.graph.node)
    weights = {tensor.name: tensor for tensor in rebuilt.graph.initializer}
    before = numpy_helper.to_array(weights["w"])
    for name, stored in stored_in_place_of(original, converted).items():
        try:
            values = real_values(path, stored, folder)
        except RuntimeError as error:
            print(f"unknown {case.name}: {error}")
            verdicts["unknown"] += 1
            return
        shape = tuple(weights[name].dims)
        values = values if values.shape == shape else case.arrange(values)
        weights[name].CopyFrom(numpy_helper.from_array(values.astype(np.float32), name))

    difference = error_in(output_of(rebuilt, case.feed), expected, converted)
    is_right = difference <= case.tolerance
    paired = cosine_is_right(folder, before, numpy_helper.to_array(weights["w"]))
    verdicts["compared by diff"] += paired is not None
    verdicts["right" if is_right and paired is not False else "wrong"] += 1
    if not is_right or paired is False:
        print(f"wrong {case.name}: off by {difference:.3g}" + ("; so is the cosine" if paired is False else ""))


def graphs_in(graph: Any) -> Iterator[Any]:
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.type == onnx.AttributeProto.GRAPH:
                yield from graphs_in(attribute.g)


def cut_out(visible: list[Any], stored: dict[str, Any], start: str, end: str, feed: Any) -> Any:
    """The model that computes `end` from `start`."""
    wanted, nodes = {end}, []
    for node in reversed(visible):
        if wanted & set(node.output) - {start}:
            nodes.append(node)
            wanted.update(node.input)
    rename = {start: "x", end: "y"}
    copies = []
    for node in reversed(nodes):
        copy = helper.make_node(
            node.op_type, [rename.get(n, n) for n in node.input], [rename.get(n, n) for n in node.output]
        )
        copy.attribute.extend(a for a in node.attribute if a.name not in ("pads", "dilations"))
        copies.append(copy)
    return model_of(copies, {name: numpy_helper.to_array(stored[name]) for name in wanted if name in stored}, feed)


def runtime_values(visible: list[Any], stored: dict[str, Any], node: Any) -> Any:
    """Of the weight of a lookup or an integer product, in its stored shape."""
    last = node
    while last.op_type not in ("Mul", "DequantizeLinear"):
        last = next(user for user in visible if last.output[0] in user.input)
    if node.op_type == "Gather":
        feed = np.arange(stored[node.input[0]].dims[0])
        return output_of(cut_out(visible, stored, node.input[1], last.output[0], feed), feed)

    shape = tuple(stored[node.input[1]].dims)
    row = shape[:1] if node.op_type == "MatMulInteger" else shape[1:]
    feed = np.eye(int(np.prod(row)) + 1, int(np.prod(row)), dtype=np.float32).reshape(-1, *row)
    start = next(source for source in visible if node.input[0] in source.output).input[0]
    result = output_of(cut_out(visible, stored, start, last.output[0], feed), feed).reshape(len(feed), -1)
    matrix = result[:-1] - result[-1]
    return matrix if node.op_type == "MatMulInteger" else matrix.T.reshape(shape)


def judge_published(path: Path, most: int, folder: Path, verdicts: Counter[str]) -> None:
    graphs = list(graphs_in(onnx.load(path).graph))
    stored = {tensor.name: tensor for graph in graphs for tensor in graph.initializer}
    seen: Counter[str] = Counter()
    for graph in graphs:
        visible = [*graph.node] if graph is graphs[0] else [*graphs[0].node, *graph.node]
        for node in graph.node:
            position = {"Gather": 0, "MatMulInteger": 1, "ConvInteger": 1}.get(node.op_type)
            weight = stored.get(node.input[position]) if position is not None else None
            is_grouped = any(a.name == "group" and a.i > 1 for a in node.attribute)
            if weight is None or weight.data_type not in (2, 3) or is_grouped or seen[node.op_type] >= most:
                continue
            seen[node.op_type] += 1
            expected = runtime_values(visible, stored, node)
            is_right = np.allclose(real_values(path, weight.name, folder), expected, rtol=1e-4, atol=1e-5)
            verdicts["right" if is_right else "wrong"] += 1
            if not is_right:
                print(f"wrong {path}: {weight.name}")
    print(f"{path}: {dict(seen)}")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", default="", help="a regular expression for the names of the trials to run")
    parser.add_argument("--most", type=int, default=8, help="how many weights of each operator, in published models")
    parser.add_argument("published", nargs="*", type=Path, help="dynamically quantised models, in place of the trials")
    options = parser.parse_args()
    logging.disable(logging.CRITICAL)
    onnxruntime.set_default_logger_severity(4)

    verdicts: Counter[str] = Counter()
    operators: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        for path in options.published:
            judge_published(path, options.most, Path(folder), verdicts)
        for case in () if options.published else cases():
            if re.search(options.only, case.name):
                judge(case, Path(folder), verdicts, operators)
    print(f"ONNX Runtime {onnxruntime.__version__}, values: {dict(verdicts)}")
    print(" ", *sorted(operators))
    raise SystemExit(1 if verdicts["wrong"] or not verdicts["right"] else 0)


if __name__ == "__main__":
    main()
