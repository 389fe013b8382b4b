"""Builds a model of one ONNX operator, and runs it in ONNX Runtime."""

from __future__ import annotations

import random
from pathlib import Path
from typing import Any, Callable, Sequence

import numpy as np
import onnx
import onnxruntime
from trials import Maker, Observed, Trial

NEWEST_OPSET = 26
OTHER_DOMAINS = {"com.microsoft": 1, "com.microsoft.nchwc": 1, "ai.onnx.ml": 3}
MAKERS: dict[str, Maker] = {}


def session_of(model: Any, options: Any = None) -> Any:
    if options is None:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options)


def observed(array: Any) -> Observed:
    return Observed("string" if array.dtype == object else array.dtype.name, array.shape)


class Case:
    """In some cases the inputs declare their sizes as symbols, so that our formulas are judged too."""

    def __init__(self, operator: str, chance: random.Random, folder: Path) -> None:
        self.domain, _, self.type = operator.rpartition(":")
        self.chance = chance
        self.path = folder / "case.onnx"
        self.is_symbolic = chance.random() < 0.35
        self.opset = NEWEST_OPSET
        self.graph = onnx.helper.make_graph([], "case", [], [])
        self.feeds: dict[str, Any] = {}
        self.sizes: dict[str, int] = {}
        self.count = 0

    def pick(self, *choices: Any) -> Any:
        return self.chance.choice(choices)

    def number(self, low: int, high: int) -> int:
        return self.chance.randint(low, high)

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        return [self.number(low, high) for _ in range(count)]

    def shape(self, least_rank: int = 1, most_rank: int = 4) -> list[int]:
        return self.numbers(self.number(least_rank, most_rank), 1, 6)

    def axis(self, rank: int) -> int:
        return self.number(-rank, rank - 1)

    def axes(self, rank: int) -> list[int]:
        return [axis - self.pick(0, rank) for axis in self.chance.sample(range(rank), self.number(1, rank))]

    def maybe(self, value: Any) -> Any:
        return self.pick(value, None)

    def broadcastable(self, shape: Sequence[int]) -> list[int]:
        return [self.pick(size, size, 1) for size in shape][self.number(0, len(shape)) :]

    def use_opset(self, *opsets: int) -> int:
        self.opset = self.pick(*opsets, NEWEST_OPSET)
        return self.opset

    def new_name(self) -> str:
        self.count += 1
        return f"v{self.count}"

    def feed(self, array: Any) -> str:
        """An input with these elements, which Netloupe does not see."""
        name = self.new_name()
        self.feeds[name] = array
        shape = [f"n{size}" if self.is_symbolic and size > 1 else size for size in array.shape]
        self.sizes.update({f"n{size}": size for size in array.shape})
        dtype = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
        self.graph.input.append(onnx.helper.make_tensor_value_info(name, dtype, shape))
        return name

    def data(self, shape: Sequence[int], dtype: Any = "float32") -> str:
        return self.feed(np.full(shape, "a b" if dtype is object else 1, dtype))

    def constant(self, values: Any, dtype: Any = "int64") -> str | None:
        if values is None:
            return None
        name = self.new_name()
        self.graph.initializer.append(onnx.numpy_helper.from_array(np.array(values, dtype), name))
        return name

    def weight(self, shape: Sequence[int], dtype: Any = "float32") -> str | None:
        return self.constant(np.ones(shape), dtype)

    def scale_and_zero(self, dtype: str) -> list[str | None]:
        return [self.constant(0.5, "float32"), self.constant(0, dtype)]

    def add(self, operator: str, *inputs: str | None, outputs: int = 1, **attributes: Any) -> list[str]:
        domain, _, kind = operator.rpartition(":")
        names = [name or "" for name in inputs]
        while names and not names[-1]:
            names.pop()
        results = [self.new_name() for _ in range(outputs)]
        self.graph.node.append(onnx.helper.make_node(kind, names, results, domain=domain, **attributes))
        return results

    def finish(self, results: Sequence[str], macs: Callable[[Any], int] | None = None) -> Trial:
        """`macs` gives the count from the first result, as the runtime shaped it."""
        self.graph.output.extend(onnx.ValueInfoProto(name=name) for name in results)
        sets = [onnx.helper.make_opsetid(*entry) for entry in {"": self.opset, **OTHER_DOMAINS}.items()]
        onnx.save(onnx.helper.make_model(self.graph, ir_version=11, opset_imports=sets), self.path)
        arrays = session_of(self.path).run(None, self.feeds)
        found: dict[str | int, Observed] = {
            name: observed(array) for name, array in zip(results, arrays) if isinstance(array, np.ndarray)
        }
        if self.is_symbolic:
            return Trial(self.path, found, sizes=self.sizes)
        return Trial(self.path, found, int(macs(arrays[0])) if macs else 0)

    def run(
        self, *inputs: str | None, outputs: int = 1, macs: Callable[[Any], int] | None = None, **attributes: Any
    ) -> Trial:
        return self.finish(self.add(f"{self.domain}:{self.type}", *inputs, outputs=outputs, **attributes), macs)


def cases(operators: str, domain: str = "") -> Callable[[Callable[[Case], Trial]], None]:
    """Registers a way to build each of these operators."""

    def register(build: Callable[[Case], Trial]) -> None:
        def maker_for(operator: str) -> Maker:
            return lambda chance, folder: build(Case(operator, chance, folder))

        for name in operators.split():
            operator = f"{domain}:{name}" if domain else name
            MAKERS[f"{operator}.{build.__name__}"] = maker_for(operator)

    return register
