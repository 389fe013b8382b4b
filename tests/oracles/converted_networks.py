"""Seeded ONNX networks, for the runtimes whose own converters start from ONNX."""

from __future__ import annotations

from random import Random
from typing import Any, Callable, Mapping, Sequence

import numpy as np
from onnx import TensorProto, helper, numpy_helper, shape_inference
from trials import Observed


class Network:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.nodes: list[Any] = []
        self.stored: list[Any] = []
        self.inputs: dict[str, list[int]] = {}
        self.outputs: list[str] = []

    def fed(self, *shape: int) -> str:
        name = f"x{len(self.inputs)}"
        self.inputs[name] = list(shape)
        return name

    def images(self, channels: int = 4, axes: int = 2) -> str:
        return self.fed(self.random.randint(1, 2), channels, *(self.random.randint(6, 9) for _ in range(axes)))

    def constant(self, values: Any, dtype: Any = np.int64) -> str:
        self.stored.append(numpy_helper.from_array(np.array(values, dtype), f"k{len(self.stored)}"))
        return str(self.stored[-1].name)

    def weight(self, *shape: int) -> str:
        return self.constant(np.random.RandomState(len(self.stored)).normal(0.1, 0.5, shape), np.float32)

    def add(self, kind: str, *inputs: str, results: int = 1, **attributes: Any) -> str:
        """The results of the last node are the network's."""
        name = f"n{len(self.nodes)}"
        self.outputs = [f"{name}_{index}" for index in range(results)]
        self.nodes.append(helper.make_node(kind, inputs, self.outputs, name, **attributes))
        return self.outputs[0]

    def draw(self, count: int, lowest: int, highest: int) -> list[int]:
        return [self.random.randint(lowest, highest) for _ in range(count)]

    def model(self, has_open_batch: bool = False) -> Any:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", *shape[1:]] if has_open_batch else shape)
            for name, shape in self.inputs.items()
        ]
        outputs = [helper.make_empty_tensor_value_info(name) for name in self.outputs]
        graph = helper.make_graph(self.nodes, "trial", inputs, outputs, self.stored)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
        return shape_inference.infer_shapes(model)

    def macs(self, results: Mapping[str | int, Observed]) -> int | None:
        """Counted in this original, with the shapes that ONNX infers. None if the converter has changed the result."""
        graph = self.model().graph
        shapes: dict[str, Sequence[int]] = {tensor.name: tensor.dims for tensor in graph.initializer}
        for value in (*graph.input, *graph.value_info, *graph.output):
            shapes[value.name] = [axis.dim_value for axis in value.type.tensor_type.shape.dim]
        if any(list(results[name].shape) != shapes[name] for name in self.outputs if name in results):
            return None
        return sum(macs_of(node, shapes) for node in graph.node)


def macs_of(node: Any, shapes: dict[str, Sequence[int]]) -> int:
    def count(name: str, first: int = 0, end: int | None = None) -> int:
        return int(np.prod(list(shapes[name])[first:end], dtype=np.int64))

    if node.op_type == "Conv":
        return count(node.output[0]) * count(node.input[1], 1)
    if node.op_type == "ConvTranspose":
        return count(node.input[0]) * count(node.input[1], 1)
    if node.op_type in ("MatMul", "Gemm"):
        return count(node.output[0]) * count(node.input[0], -1)
    if node.op_type in ("LSTM", "GRU", "RNN"):
        return count(node.input[0], 0, 2) * (count(node.input[1]) + count(node.input[2]))
    return 0


def window(net: Network, axes: int) -> dict[str, Any]:
    attributes: dict[str, Any] = {"kernel_shape": net.draw(axes, 2, 3), "strides": net.draw(axes, 1, 2)}
    if net.random.random() < 0.3:
        return dict(attributes, auto_pad=net.random.choice(["SAME_UPPER", "VALID"]))
    return dict(attributes, pads=net.draw(2 * axes, 0, 1))


def convolution(net: Network, axes: int) -> None:
    group, attributes = net.random.choice([1, 1, 2, 4]), window(net, axes)
    weight = net.weight(net.random.choice([4, 8]), 4 // group, *attributes["kernel_shape"])
    result = net.add("Conv", net.images(4, axes), weight, group=group, dilations=net.draw(axes, 1, 2), **attributes)
    # MNN's converter loses the name of a result that it fuses into a convolution of three axes.
    if axes < 3:
        net.add("Relu", result)


def transposed_convolution(net: Network, axes: int) -> None:
    group, attributes = net.random.choice([1, 1, 2, 4]), window(net, axes)
    if "pads" in attributes:
        attributes["output_padding"] = [net.random.randrange(stride) for stride in attributes["strides"]]
        attributes["dilations"] = net.draw(axes, 1, 2)
    weight = net.weight(4, net.random.randint(1, 2), *attributes["kernel_shape"])
    net.add("ConvTranspose", net.images(4, axes), weight, group=group, **attributes)


def sized_transposed_convolution(net: Network) -> None:
    images = net.images()
    sizes = [2 * size + net.random.randint(0, 1) for size in net.inputs[images][2:]]
    net.add("ConvTranspose", images, net.weight(4, 2, 3, 3), kernel_shape=[3, 3], strides=[2, 2], output_shape=sizes)


def pooling(net: Network, axes: int) -> None:
    kind = net.random.choice(["MaxPool", "AveragePool", "MaxPool", "AveragePool", "GlobalAveragePool", "GlobalMaxPool"])
    attributes = {} if kind.startswith("Global") else dict(window(net, axes), ceil_mode=net.random.randint(0, 1))
    net.add(kind, net.images(4, axes), **attributes)


def resize(net: Network, axes: int) -> None:
    images = net.images(4, axes)
    if net.random.random() < 0.6:
        factors = [net.random.choice([0.5, 1.5, 2, 1.3, 3]) for _ in range(axes)]
        target = [net.constant([1, 1, *factors], np.float32)]
    else:
        target = ["", net.constant([*net.inputs[images][:2], *net.draw(axes, 3, 12)])]
    mapping = net.random.choice(["asymmetric", "align_corners", "half_pixel"])
    mode = net.random.choice(["nearest", "linear"])
    net.add("Resize", images, "", *target, mode=mode, coordinate_transformation_mode=mapping)


def product(net: Network) -> None:
    rows, inner, columns = net.draw(3, 2, 9)
    left = net.fed(*net.draw(net.random.randint(0, 2), 2, 3), rows, inner)
    batch = net.inputs[left][:-2]
    choice = net.random.randrange(4)
    if choice == 0:
        net.add("MatMul", left, net.fed(*batch, inner, columns))
    elif choice == 1 and not batch:
        net.add("Gemm", left, net.weight(columns, inner), net.weight(columns), transB=1)
    else:
        net.add("Add", net.add("MatMul", left, net.weight(inner, columns)), net.weight(columns))


def attention(net: Network) -> None:
    length, heads, size = net.draw(3, 2, 5)
    tokens = net.fed(1, length, heads * size)

    def projected(order: list[int]) -> str:
        rows = net.add("MatMul", tokens, net.weight(heads * size, heads * size))
        return net.add("Transpose", net.add("Reshape", rows, net.constant([1, length, heads, size])), perm=order)

    scores = net.add("MatMul", projected([0, 2, 1, 3]), projected([0, 2, 3, 1]))
    net.add("MatMul", net.add("Softmax", scores, axis=-1), projected([0, 2, 1, 3]))


def recurrent(net: Network, kind: str) -> None:
    steps, batch, size, hidden = net.draw(4, 2, 5)
    directions, gates = net.random.randint(1, 2), {"RNN": 1, "GRU": 3, "LSTM": 4}[kind]
    weights = [net.weight(directions, gates * hidden, count) for count in (size, hidden)]
    states = [net.weight(directions, batch, hidden) for _ in range(2 if kind == "LSTM" else 1)]
    inputs = [net.fed(steps, batch, size), *weights, net.weight(directions, 2 * gates * hidden), "", *states]
    direction = "bidirectional" if directions == 2 else "forward"
    net.add(kind, *inputs, results=len(states) + 1, hidden_size=hidden, direction=direction)


def split(net: Network) -> None:
    sizes, axis = net.draw(net.random.randint(1, 3), 1, 4), net.random.choice([1, -2])
    if net.random.random() < 0.5:
        net.add("Split", net.fed(2, sum(sizes), 3), net.constant(sizes), results=len(sizes), axis=axis)
    else:
        net.add("Split", net.fed(2, sizes[0] * len(sizes), 3), results=len(sizes), axis=axis)


def sliced(net: Network) -> None:
    bounds = [(1, 5, 1), (-4, 2**62, 2), (0, -1, 3), (-1, -(2**62), -1), (4, 1, -2), (-2, -5, -1), (-100, 3, 1)]
    start, end, step = net.random.choice(bounds)
    net.add("Slice", net.images(), *(net.constant([bound]) for bound in (start, end, net.random.choice([2, -1]), step)))


def by_shape(net: Network) -> None:
    images = net.images()
    batch = net.add("Gather", net.add("Shape", images), net.constant([0]))
    net.add("Reshape", images, net.add("Concat", batch, net.constant([2, -1]), axis=0))


def reduction(net: Network) -> None:
    kind = net.random.choice(["ReduceMean", "ReduceMax", "ReduceProd", "ReduceL2", "ArgMax", "ArgMin"])
    axis = net.random.randint(-3, 3)
    axes: dict[str, Any] = {"axis": axis} if kind.startswith("Arg") else {"axes": [axis]}
    net.add(kind, net.images(), keepdims=net.random.randint(0, 1), **axes)


def scaled(net: Network) -> None:
    images = net.images()
    factor = net.weight(*net.inputs[images][net.random.randint(1, 3) :])
    net.add("Tanh", net.add(net.random.choice(["Mul", "Add", "Sub"]), factor, images))


def normalisation(net: Network) -> None:
    kind, count = net.random.choice([("BatchNormalization", 4), ("InstanceNormalization", 2)])
    net.add(kind, net.images(), *(net.constant([1, 2, 3, 4], np.float32) for _ in range(count)))


def branch(net: Network) -> None:
    """Each side takes another of the inputs, which tells whether they are matched by name."""
    first, second = net.images(), net.fed(3, 5)
    sides = {}
    for side, taken in (("then", second), ("else", net.add("Neg", second))):
        result = helper.make_tensor_value_info(side, TensorProto.FLOAT, None)
        sides[f"{side}_branch"] = helper.make_graph([helper.make_node("Sin", [taken], [side])], side, [], [result])
    net.add("If", net.add("Cast", net.add("ReduceMax", first, keepdims=0), to=TensorProto.BOOL), **sides)


def on_images(kind: str, *constants: Any, **attributes: Any) -> Callable[[Network], object]:
    return lambda net: net.add(kind, net.images(), *map(net.constant, constants), **attributes)


def with_argument(build: Callable[[Network, Any], None], argument: object) -> Callable[[Network], object]:
    return lambda net: build(net, argument)


NETWORKS: dict[str, Callable[[Network], object]] = {
    **{
        f"{build.__name__}_{axes}d": with_argument(build, axes)
        for build in (convolution, transposed_convolution, pooling, resize)
        for axes in (1, 2, 3)
    },
    **{kind.lower(): with_argument(recurrent, kind) for kind in ("RNN", "GRU", "LSTM")},
    **{
        build.__name__: build
        for build in (sized_transposed_convolution, product, attention, split, sliced, by_shape, reduction, scaled)
    },
    "normalisation": normalisation,
    "branch": branch,
    "softmax": on_images("Softmax", axis=1),
    "pad": on_images("Pad", [0, 0, 1, 2, 0, 0, 3, 0]),
    "tile": on_images("Tile", [1, 2, 1, 3]),
    "gather": on_images("Gather", [[0, 1], [3, 2]], axis=2),
    "flatten": on_images("Flatten", axis=2),
    "unsqueeze": on_images("Unsqueeze", [-1]),
    "top_k": on_images("TopK", [2], results=2, axis=2),
    "depth_to_space": on_images("DepthToSpace", blocksize=2),
    "cumulative_sum": on_images("CumSum", 2),
}
