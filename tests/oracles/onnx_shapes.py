"""Compares inferred types with the results that the onnx package expects of its node cases."""

from __future__ import annotations

import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx.backend.test.case.node import collect_testcases
from program import conclude, info, verdict


def as_array(given: Any) -> Any:
    return onnx.numpy_helper.to_array(given) if isinstance(given, onnx.TensorProto) else given


def without_answers(case: Any, with_constants: bool) -> Any:
    model = onnx.ModelProto()
    model.CopyFrom(case.model)
    for declared, given in zip(model.graph.input, map(as_array, case.data_sets[0][0])):
        if with_constants and isinstance(given, (np.ndarray, np.generic)) and given.size <= 64:
            model.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(given), declared.name))
    del model.graph.value_info[:]
    for output in model.graph.output:
        output.ClearField("type")
    return model


def dtype_of(declared: Any) -> str:
    name = str(onnx.TensorProto.DataType.Name(declared.type.tensor_type.elem_type)).lower()
    return {"float": "float32", "double": "float64"}.get(name, name)


def main() -> None:
    warnings.simplefilter("ignore")
    verdicts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "case.onnx"
        for case in collect_testcases(None):
            # Small inputs become constants in one round. The other shows that nothing is claimed without them.
            for with_constants in (True, False):
                onnx.save(without_answers(case, with_constants), path)
                report = info(path)
                graph = report["graphs"][0]
                for index, declared, result in zip(graph["outputs"], case.model.graph.output, case.data_sets[0][1]):
                    if not declared.type.HasField("tensor_type"):
                        continue
                    value = graph["values"][index]
                    actual = np.shape(as_array(result))
                    judged = verdict(value.get("shape"), actual)
                    if value.get("dtype", dtype_of(declared)) != dtype_of(declared) or report.get("warnings"):
                        judged = "wrong"
                    if judged == "wrong" or (with_constants and judged != "full" and "--verbose" in sys.argv):
                        print(judged, case.name, value, dtype_of(declared), actual, report.get("warnings", ""))
                    verdicts[judged] += with_constants or judged == "wrong"
    conclude(verdicts)


main()
