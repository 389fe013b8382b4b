"""Writes one operator with LiteRT's own schema classes, and runs it in LiteRT's interpreter."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Callable, Sequence

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from trials import Observed, Trial


@dataclass
class Fed:
    """An input of the model, or with `is_state` a variable. A size of None is drawn anew for each run."""

    shape: Sequence[int | None]
    dtype: str = "float32"
    is_state: bool = False


@dataclass
class Case:
    # Each is a Fed, the array of a constant, or None if it is left out.
    inputs: Sequence[Any]
    options: Any = None
    dtypes: Sequence[str] = ("float32",)
    # From the shapes of the first input that is fed and of the first result.
    macs: Callable[[Sequence[int], Sequence[int]], int] = lambda given, result: 0
    # Each has one operator, whose inputs are the graph's.
    subgraphs: Sequence[tuple[str, Case]] = field(default_factory=list)


DrawCase = Callable[[Random], Case]


def options(name: str, **fields: Any) -> Any:
    table = getattr(schema, f"{name}OptionsT")()
    for key, value in fields.items():
        if not hasattr(table, key):
            raise AttributeError(f"{name} has no option {key}")
        setattr(table, key, value)
    return table


def integers(values: Any) -> Any:
    return np.array(values, np.int32)


def ones(*shape: int, dtype: str = "float32") -> Any:
    return np.ones(shape, dtype)


def sized(fed: Fed, size: int) -> list[int]:
    return [size if stated is None else stated for stated in fed.shape]


class Writer:
    def __init__(self, size: int, has_signatures: bool) -> None:
        self.size = size
        self.has_signatures = has_signatures
        self.model = schema.ModelT()
        self.model.version = 3
        self.model.buffers, self.model.operatorCodes, self.model.subgraphs = [schema.BufferT()], [], []

    def add_tensor(self, graph: Any, dtype: str, shape: Sequence[int] | None, is_constant: bool = False) -> Any:
        tensor = schema.TensorT()
        tensor.name = f"t{len(graph.tensors)}"
        tensor.type = getattr(schema.TensorType, dtype.upper())
        tensor.shape, tensor.hasRank = shape, shape is not None
        if dtype in ("int8", "uint8"):
            tensor.quantization = schema.QuantizationParametersT()
            # A filter has a scale for each output.
            count = shape[0] if shape is not None and len(shape) == 4 and is_constant else 1
            tensor.quantization.scale, tensor.quantization.zeroPoint = [1.0] * count, [0] * count
        graph.tensors.append(tensor)
        return tensor

    def add_input(self, graph: Any, given: Any) -> int:
        if given is None:
            return -1
        if isinstance(given, Fed):
            tensor = self.add_tensor(graph, given.dtype, sized(given, self.size))
            tensor.isVariable = given.is_state
            if self.has_signatures:
                tensor.shapeSignature = sized(given, -1)
            if not given.is_state:
                graph.inputs.append(len(graph.tensors) - 1)
        else:
            self.add_tensor(graph, given.dtype.name, list(given.shape), is_constant=True).buffer = len(
                self.model.buffers
            )
            self.model.buffers.append(schema.BufferT())
            self.model.buffers[-1].data = np.frombuffer(given.tobytes(), np.uint8)
        return len(graph.tensors) - 1

    def add_graph(self, name: str, case: Case) -> None:
        graph, operator, code = schema.SubGraphT(), schema.OperatorT(), schema.OperatorCodeT()
        graph.tensors, graph.inputs, graph.outputs, graph.operators = [], [], [], [operator]
        code.builtinCode = getattr(schema.BuiltinOperator, name)
        code.deprecatedBuiltinCode = min(code.builtinCode, 127)
        code.version = 2 if name == "BROADCAST_TO" else 1
        operator.opcodeIndex = len(self.model.operatorCodes)
        operator.inputs = [self.add_input(graph, given) for given in case.inputs]
        for dtype in case.dtypes:
            self.add_tensor(graph, dtype, None)
            graph.outputs.append(len(graph.tensors) - 1)
        operator.outputs = graph.outputs
        if case.options is not None:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, type(case.options).__name__[:-1])
            operator.builtinOptions = case.options
        self.model.operatorCodes.append(code)
        self.model.subgraphs.append(graph)
        for inner_name, inner in case.subgraphs:
            self.add_graph(inner_name, inner)

    def save(self, path: Path) -> None:
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        path.write_bytes(builder.Output())


def run(path: Path, fed: Sequence[Fed], size: int) -> list[Any]:
    interpreter = Interpreter(str(path), experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES)
    for details, given in zip(interpreter.get_input_details(), fed):
        if None in given.shape:
            interpreter.resize_tensor_input(details["index"], sized(given, size))
    interpreter.allocate_tensors()
    for details, given in zip(interpreter.get_input_details(), fed):
        interpreter.set_tensor(details["index"], np.ones(sized(given, size), given.dtype))
    interpreter.invoke()
    return [Observed(np.dtype(out["dtype"]).name, out["shape"].tolist()) for out in interpreter.get_output_details()]


def trial(name: str, draw: DrawCase, random: Random, folder: Path) -> Trial:
    """Either the results' shapes are left out, or they are stored and the model is then run at another size."""
    case = draw(random)
    fed = [given for given in case.inputs if isinstance(given, Fed) and not given.is_state]
    path = folder / "model.tflite"
    size = random.randint(4, 7)
    is_resized = random.random() < 0.5
    writer = Writer(size, has_signatures=is_resized and random.random() < 0.5)
    writer.add_graph(name, case)
    writer.save(path)
    results = run(path, fed, size)
    arguments = []
    if is_resized:
        graph = writer.model.subgraphs[0]
        stored, size = results, size + random.randint(1, 5)
        results = run(path, fed, size)
        for index, before, after in zip(graph.outputs, stored, results):
            graph.tensors[index].shape, graph.tensors[index].hasRank = before.shape, True
            if writer.has_signatures:
                signature = [old if old == new else -1 for old, new in zip(before.shape, after.shape)]
                graph.tensors[index].shapeSignature = signature
        writer.save(path)
        results = run(path, fed, size)
        for index, given in zip(graph.inputs, fed):
            if None in given.shape:
                arguments += ["--input", f"t{index}=" + "x".join(map(str, sized(given, size)))]
    macs = case.macs(sized(fed[0], size) if fed else [], results[0].shape)
    return Trial(path, dict(enumerate(results)), macs, arguments)
