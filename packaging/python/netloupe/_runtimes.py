"""Runs a model in each runtime so that it gives up all its values. They are returned by name."""

from __future__ import annotations

import importlib
import re
from collections import Counter
from pathlib import Path
from typing import Any, Callable

from ._graph import Graph
from ._program import Error

Arrays = dict[str, Any]

_NUMPY_DTYPES = re.compile(r"bool|u?int(8|16|32|64)|float(16|32|64)")


def _runtime(package: str, *modules: str) -> Any:
    for module in modules:
        try:
            return importlib.import_module(module)
        except ModuleNotFoundError as missing:
            if missing.name != module.partition(".")[0]:
                raise
    raise ModuleNotFoundError(f"recording this model needs its runtime: pip install {package}", name=modules[0])


def _distinct_results(graph: Graph) -> list[str]:
    """The names that stand for one computed value. Runtimes fail on a value that NumPy has no type for."""
    uses = Counter(value.name for value in graph.values)
    computed = [value for value in graph.values if value.producer and not value.is_stored and value not in graph.inputs]
    fitting = [value for value in computed if value.dtype is None or _NUMPY_DTYPES.fullmatch(value.dtype)]
    return [value.name for value in fitting if uses[value.name] == 1]


def _protobuf_field(number: int, content: bytes) -> bytes:
    length, digits = len(content), bytearray()
    while length > 127:
        digits.append(length & 127 | 128)
        length >>= 7
    return bytes([number << 3 | 2, *digits, length]) + content


def _with_outputs(model: bytes, names: list[str]) -> bytes:
    """Protobuf merges a second `graph` into the first, so this needs no parser."""
    graph, output, name = 7, 12, 1
    outputs = [_protobuf_field(output, _protobuf_field(name, text.encode())) for text in names]
    return model + _protobuf_field(graph, b"".join(outputs))


def _run_onnx(path: Path, graph: Graph, feeds: Arrays) -> Arrays:
    runtime = _runtime("onnxruntime", "onnxruntime")
    names = _distinct_results(graph)
    options = runtime.SessionOptions()
    only_errors = 3
    options.log_severity_level = only_errors
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(path.parent))
    outputs = {value.name for value in graph.outputs}
    model = _with_outputs(path.read_bytes(), [name for name in names if name not in outputs])
    try:
        results = runtime.InferenceSession(model, options, ["CPUExecutionProvider"]).run(names, feeds)
    except Exception as problem:
        # Its errors have no common class.
        raise Error(f"{path}: {problem}") from problem
    return {name: result for name, result in zip(names, results) if hasattr(result, "dtype")}


def _run_mnn(path: Path, graph: Graph, feeds: Arrays) -> Arrays:
    import numpy

    mnn = _runtime("MNN", "MNN")
    names = _distinct_results(graph)
    interpreter = mnn.Interpreter(str(path))
    session = interpreter.createSession({"saveTensors": tuple(names)})
    for name, array in feeds.items():
        interpreter.resizeTensor(interpreter.getSessionInput(session, name), array.shape)
    interpreter.resizeSession(session)
    for name, array in feeds.items():
        tensor = interpreter.getSessionInput(session, name)
        tensor.copyFrom(mnn.Tensor(array.shape, tensor.getDataType(), array, tensor.getDimensionType()))
    if status := interpreter.runSession(session):
        raise Error(f"{path}: MNN cannot run the model on these inputs (error {status})")

    recorded = {}
    for name, tensor in interpreter.getSessionOutputAll(session).items():
        # Its Python package cannot read the int8 tensors of older quantised models.
        if tensor.getDataType() is None:
            continue
        # The copy has its channels in the plain order.
        copy = mnn.Tensor(tensor.getShape(), tensor.getDataType(), tensor.getDimensionType())
        tensor.copyToHostTensor(copy)
        recorded[name] = numpy.array(copy.getNumpyData())
    return recorded


def _run_litert(path: Path, graph: Graph, feeds: Arrays) -> Arrays:
    modules = ["ai_edge_litert.interpreter", "tflite_runtime.interpreter", "tensorflow.lite.python.interpreter"]
    runtime = _runtime("ai-edge-litert", *modules)
    try:
        interpreter = runtime.Interpreter(
            model_path=str(path),
            experimental_preserve_all_tensors=True,
            experimental_op_resolver_type=runtime.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
        )
        indices = {tensor["name"]: tensor["index"] for tensor in interpreter.get_tensor_details()}
        for name, array in feeds.items():
            interpreter.resize_tensor_input(indices[name], array.shape)
        interpreter.allocate_tensors()
        for name, array in feeds.items():
            interpreter.set_tensor(indices[name], array)
        interpreter.invoke()
    except (RuntimeError, ValueError) as problem:
        raise Error(f"{path}: {problem}") from problem
    return {name: interpreter.get_tensor(indices[name]) for name in _distinct_results(graph)}


RUNTIMES: dict[str, Callable[[Path, Graph, Arrays], Arrays]] = {
    "onnx": _run_onnx,
    "mnn": _run_mnn,
    "tflite": _run_litert,
}
