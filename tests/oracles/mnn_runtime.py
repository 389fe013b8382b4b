"""Writes models with MNN's converter, and runs them."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, Mapping, Sequence

import _tools
import MNN
import numpy as np
from operator_cases import Case, Draw, Fed
from trials import Maker, Observed, Trial

DTYPES = {"float32": "DT_FLOAT", "int32": "DT_INT32", "int8": "DT_INT8", "uint8": "DT_UINT8", "float16": "DT_HALF"}
DTYPES.update(int64="DT_INT64", bool="DT_BOOL")


def convert(framework: str, source: Path, *options: str) -> Path:
    """The `mnnconvert` script would also try to send usage statistics."""
    target = source.with_suffix(".mnn")
    _tools.mnnconvert(["mnnconvert", "-f", framework, "--modelFile", str(source), "--MNNModel", str(target), *options])
    return target


def dtype_of(variable: Any) -> str:
    expr = MNN.expr
    known = [(expr.float, "float32"), (expr.int, "int32"), (expr.int8, "int8"), (expr.uint8, "uint8")]
    return next(name for dtype, name in known if variable.dtype == dtype)


def observed(variable: Any) -> Observed:
    return Observed(dtype_of(variable), list(variable.shape))


def run(path: Path, inputs: Mapping[str, Fed], outputs: Sequence[str]) -> dict[str | int, Observed]:
    module = MNN.nn.load_module_from_file(str(path), list(inputs), list(outputs))
    results = module.forward([variable_for(fed) for fed in inputs.values()])
    return {name: observed(results[index]) for index, name in enumerate(outputs)}


def variable_for(fed: Fed) -> Any:
    expr = MNN.expr
    variable = expr.const(np.ones(fed.shape, np.float32), fed.shape, expr.NHWC if fed.layout == "NHWC" else expr.NCHW)
    if fed.dtype != "float32":
        variable = expr.cast(variable, {"int8": expr.int8, "uint8": expr.uint8}.get(fed.dtype, expr.int))
    return expr.convert(variable, expr.NC4HW4) if fed.layout == "NC4HW4" else variable


def observe(path: Path, inputs: Mapping[str, Sequence[int]]) -> dict[str | int, Observed]:
    """Every value whose shape the runtime works out without running the model."""
    variables = MNN.expr.load_as_dict(str(path))
    for name, shape in inputs.items():
        variables[name].resize(list(shape))
    return {
        name: observed(variable)
        for name, variable in variables.items()
        if variable.op_type not in ("Const", "TrainableParam", "Input", "") and variable.valid
    }


def blob(array: Any) -> dict[str, Any]:
    dtype = array.dtype.name
    stored = {"uint8s": list(array.tobytes())} if dtype == "float16" else {f"{dtype}s": array.ravel().tolist()}
    return {"dims": list(array.shape), "dataType": DTYPES[dtype], **stored}


def record(kind: str, name: str, table: str, parameters: dict[str, Any], *ends: Sequence[int]) -> dict[str, Any]:
    main = {"main_type": table, "main": parameters} if table else {}
    return {"type": kind, "name": name, "inputIndexes": ends[0], "outputIndexes": ends[1], **main}


def net_of(kind: str, table: str, case: Case, layout: str, random: Random) -> dict[str, Any]:
    """Each result is converted to another layout, which shows the layout that it had."""
    names = [f"x{index}" for index in range(len(case.inputs))]
    records = []
    for index, given in enumerate(case.inputs):
        if isinstance(given, Fed):
            fed = {"dims": given.shape, "dtype": DTYPES[given.dtype], "dformat": given.layout or layout}
            records.append(record("Input", names[index], "Input", fed, [], [index]))
        else:
            records.append(record("Const", names[index], "Blob", dict(blob(given), dataFormat=layout), [], [index]))
    results = list(range(len(names), len(names) + case.outputs))
    records.append(record(kind, "y0", table, case.parameters, list(range(len(names))), results))
    records[-1]["defaultDimentionFormat"] = layout
    names += [f"y{index}" for index in range(case.outputs)]
    for result in results:
        target = {"dest": random.choice(["NCHW", "NHWC"])}
        names.append(f"{names[result]}_moved")
        records.append(record("ConvertTensor", names[-1], "TensorConvertInfo", target, [result], [len(names) - 1]))
    return {"tensorName": names, "oplists": records, "extraInfo": {"version": MNN.version()}}


def operator_maker(kind: str, table: str, draw: Draw, has_kernel: bool = True) -> Maker:
    """The CPU has no kernel for some operators, but the runtime still works out their shapes."""

    def make(random: Random, folder: Path) -> Trial:
        case, layout = draw(random), random.choice(["NCHW", "NHWC"])
        (folder / "model.json").write_text(json.dumps(net_of(kind, table, case, layout, random)))
        path = convert("JSON", folder / "model.json")
        inputs = {
            f"x{index}": replace(given, layout=given.layout or layout)
            for index, given in enumerate(case.inputs)
            if isinstance(given, Fed)
        }
        results = observe(path, {name: fed.shape for name, fed in inputs.items()})
        # The runtime converts the layout of a vector by reading sizes that it does not have.
        results = {name: result for name, result in results.items() if len(result.shape) > 1 or "_" not in str(name)}
        if has_kernel:
            results.update(run(path, inputs, [f"y{index}" for index in range(case.outputs)]))
        shape = results["y0"].shape
        return Trial(path, results, case.macs(shape) if case.macs else None)

    return make
