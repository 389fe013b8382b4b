"""Cuts random parts out of the given ONNX files, checks each, and runs it beside the whole in ONNX Runtime."""

from __future__ import annotations

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from program import conclude, info, run, verdict


def session_of(model: Any) -> Any:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def all_values(path: Path) -> dict[str, Any]:
    model = onnx.load(path)
    names = [name for node in model.graph.node for name in node.output if name]
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = session_of(model)
    feeds = {}
    for wanted in session.get_inputs():
        shape = [size if isinstance(size, int) else 1 if axis == 0 else 32 for axis, size in enumerate(wanted.shape)]
        dtype = wanted.type[len("tensor(") : -1]
        feeds[wanted.name] = np.asarray(
            np.random.default_rng(1).random(shape), "float32" if dtype == "float" else dtype
        )
    return {**feeds, **dict(zip(names, session.run(names, feeds)))}


def check_part(path: Path, values: dict[str, Any], chance: random.Random) -> str:
    nodes = onnx.load(path, load_external_data=False).graph.node
    producers = {name: node for node in nodes for name in node.output if name}
    start = end = chance.choice([name for name in producers if isinstance(values[name], np.ndarray)])
    for _ in range(chance.randint(1, 30)):
        start = next((name for name in producers[start].input if name in producers), start)
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "part.onnx"
        run("extract", path, *([f"--from={start}"] if start != end else []), f"--to={end}", "-o", saved)
        part = onnx.load(saved)
    if any(
        end.type.WhichOneof("value") is None
        or (end.type.HasField("tensor_type") and not end.type.tensor_type.HasField("shape"))
        for end in [*part.graph.input, *part.graph.output]
    ):
        return "saved with a warning"
    onnx.checker.check_model(part)
    session = session_of(part)
    (result,) = session.run([end], {wanted.name: values[wanted.name] for wanted in session.get_inputs()})
    np.testing.assert_allclose(result, values[end], rtol=1e-6)
    return "full"


def main() -> None:
    verdicts: Counter[str] = Counter()
    for path in map(Path, sys.argv[1:]):
        try:
            values = all_values(path)
        except Exception as error:
            print(path.name, "does not run:", str(error)[:80])
            continue
        for value in info(path)["graphs"][0]["values"]:
            actual = values.get(value.get("name"))
            if value.get("inferred") and isinstance(actual, np.ndarray):
                judged = verdict(value.get("shape"), actual.shape)
                verdicts["wrong" if judged == "wrong" else f"shape {judged}"] += 1
                if judged == "wrong":
                    print(path.name, value, actual.shape)
        chance = random.Random(1)
        for _ in range(6):
            try:
                verdicts[check_part(path, values, chance)] += 1
            except Exception as error:
                verdicts["wrong"] += 1
                print(path.name, str(error)[:300])
    conclude(verdicts)


main()
