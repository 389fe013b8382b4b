"""Where the fixtures are, and small models that tests build."""

from pathlib import Path

import numpy as np
from onnx import helper, numpy_helper

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORDINGS = FIXTURES / "recordings"
NET = RECORDINGS / "net.onnx"


def model_of(nodes, inputs, outputs, weights=None):
    """The inputs and outputs are floats, with their shapes by name."""
    ends = [[helper.make_tensor_value_info(name, 1, shape) for name, shape in end.items()] for end in (inputs, outputs)]
    stored = [numpy_helper.from_array(array, name) for name, array in (weights or {}).items()]
    graph = helper.make_graph(nodes, "graph", *ends, stored)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def product(rows="batch"):
    weight = np.arange(12, dtype=np.float32).reshape(4, 3)
    return model_of([helper.make_node("MatMul", ["x", "w"], ["y"], "fc")], {"x": [rows, 4]}, {"y": None}, {"w": weight})


def blocks(count):
    """Each block is a product with its bias and a ReLU, which are one layer, and a residual sum."""
    random = np.random.default_rng(0)
    nodes, weights, last = [], {}, "x"
    for index in range(count):
        scope = f"/blocks.{index}"
        weights[f"blocks.{index}.fc.weight"] = random.normal(size=(16, 16)).astype(np.float32)
        weights[f"blocks.{index}.fc.bias"] = random.normal(size=16).astype(np.float32)
        steps = [
            ("MatMul", "fc/MatMul", [f"blocks.{index}.fc.weight"]),
            ("Add", "fc/Add", [f"blocks.{index}.fc.bias"]),
            ("Relu", "act/Relu", []),
            ("Add", "Add", [last]),
        ]
        for operator, name, others in steps:
            nodes.append(helper.make_node(operator, [last, *others], [f"{scope}/{name}_out"], f"{scope}/{name}"))
            last = nodes[-1].output[0]
    return model_of(nodes, {"x": [1, 16]}, {last: [1, 16]}, weights)
