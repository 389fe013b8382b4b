"""Writes MindSpore Lite models of one operator, and runs models."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from random import Random
from typing import Any, Mapping, Sequence

import mindspore_lite as mslite
import numpy as np
from operator_cases import Case, Draw, Fed
from program import ROOT
from trials import Maker, Observed, Trial

DTYPES = {"bool": 30, "int8": 32, "int32": 34, "int64": 35, "uint8": 37, "float16": 42, "float32": 43}


def load(path: Path) -> Any:
    model = mslite.Model()
    model.build_from_file(str(path), mslite.ModelType.MINDIR_LITE)
    return model


def run(model: Any, sizes: Mapping[str, Sequence[int]] | None = None) -> dict[str | int, Observed]:
    if sizes:
        model.resize(model.get_inputs(), [list(sizes[tensor.name]) for tensor in model.get_inputs()])
    inputs = model.get_inputs()
    for tensor in inputs:
        tensor.set_data_from_numpy(np.ones(tensor.shape, tensor.dtype.name.lower()))
    return {tensor.name: Observed(tensor.dtype.name.lower(), list(tensor.shape)) for tensor in model.predict(inputs)}


def tensor_of(name: str, given: Any) -> dict[str, Any]:
    if isinstance(given, Fed):
        return {"name": name, "nodeType": 1, "dataType": DTYPES[given.dtype], "dims": given.shape, "format": "NHWC"}
    stored = {"dataType": DTYPES[given.dtype.name], "dims": list(given.shape), "data": list(given.tobytes())}
    return {"name": name, "format": "NHWC", **stored}


def write(path: Path, kind: str, case: Case, result_dtype: int) -> Path:
    """The converter reaches few operators and forms, so FlatBuffers' compiler writes these. No result has a shape."""
    tensors = [tensor_of(f"x{index}", given) for index, given in enumerate(case.inputs)]
    results = list(range(len(tensors), len(tensors) + case.outputs))
    tensors += [{"name": f"y{index}", "nodeType": 2, "dataType": result_dtype, "format": "NHWC"} for index in results]
    fed = [index for index, given in enumerate(case.inputs) if isinstance(given, Fed)]
    primitive = {"value_type": kind, "value": case.parameters}
    node = {"name": "node", "primitive": primitive, "inputIndex": list(range(results[0])), "outputIndex": results}
    graph = {"name": "main", "inputIndices": fed, "outputIndices": results, "nodeIndices": [0]}
    model = {"version": f"MindSpore Lite {mslite.__version__}", "inputIndex": fed, "outputIndex": results}
    model.update(allTensors=tensors, nodes=[node], subGraph=[dict(graph, tensorIndices=list(range(len(tensors))))])
    path.with_suffix(".json").write_text(json.dumps(model))
    schema = ROOT / "formats/mslite/mslite.fbs"
    subprocess.run(["flatc", "--no-warnings", "-b", "-o", path.parent, schema, path.with_suffix(".json")], check=True)
    path.with_suffix(".bin").rename(path)
    return path


def operator_maker(kind: str, draw: Draw) -> Maker:
    """The runtime insists on some dtype for each result, and then works out the true one. Netloupe gets none."""

    def make(random: Random, folder: Path) -> Trial:
        case = draw(random)
        results = run(load(write(folder / "typed.ms", kind, case, DTYPES["float32"])))
        shape = results[f"y{len(case.inputs)}"].shape
        return Trial(write(folder / "model.ms", kind, case, 0), results, case.macs(shape) if case.macs else None)

    return make
