"""Small float models, each with a way in which ONNX Runtime's tools quantise or pack its weights."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime import quantization
from onnxruntime.quantization import QuantFormat, QuantType, matmul_bnb4_quantizer
from onnxruntime.quantization import matmul_nbits_quantizer as nbits

CONTRIB = "com.microsoft"
Converter = Callable[[Path, Path], None]
chance = np.random.default_rng(1)


def swap_last_axes(values: Any) -> Any:
    return np.swapaxes(values, -1, -2)


@dataclass
class Case:
    """The model takes `x` and gives `y`. Its weights are `w` and the smaller `r`, and its bias is `b`."""

    name: str
    model: Any
    feed: Any
    convert: Converter = lambda source, target: None
    tolerance: float = 2e-5
    # Gives values the float weight's shape, where the converter has stored another.
    arrange: Callable[[Any], Any] = swap_last_axes

    def by(self, name: str, convert: Converter) -> Case:
        return replace(self, name=f"{self.name} {name}", convert=convert)


def model_of(nodes: list[Any], stored: dict[str, Any], feed: Any) -> Any:
    source = helper.make_tensor_value_info("x", helper.np_dtype_to_tensor_dtype(feed.dtype), feed.shape)
    result = helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, None)
    tensors = [numpy_helper.from_array(values, name) for name, values in stored.items()]
    sets = [helper.make_opsetid("", 21), helper.make_opsetid(CONTRIB, 1)]
    graph = helper.make_graph(nodes, "trial", [source], [result], tensors)
    return helper.make_model(graph, opset_imports=sets, ir_version=10)


def session_of(model: bytes | str, level: str = "DISABLE_ALL", saved: Path | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, "ORT_" + level)
    options.optimized_model_filepath = str(saved or "")
    return onnxruntime.InferenceSession(model, options)


def output_of(model: Any, feed: Any) -> Any:
    return session_of(model.SerializeToString()).run(["y"], {"x": feed})[0]


def weights(*shape: int) -> Any:
    """Off centre, and with another range along each axis, so that a misplaced scale or zero point shows."""
    values = chance.uniform(-0.6, 1, shape)
    for axis, size in enumerate(shape):
        values *= chance.uniform(0.5, 1, size).reshape(-1, *[1] * (len(shape) - axis - 1))
    return values.astype(np.float32)


def identity(*row: int) -> Any:
    """With a last row of zeros, which gives the bias."""
    size = int(np.prod(row))
    return np.eye(size + 1, size, dtype=np.float32).reshape(-1, *row)


def layer(name: str, feed: Any, stored: dict[str, Any], **attributes: Any) -> Case:
    kind = name.split()[0]
    inputs = ["w", "x"] if kind == "Gather" else ["x", *stored]
    return Case(name, model_of([helper.make_node(kind, inputs, ["y"], "layer", **attributes)], stored, feed), feed)


def optimised(level: str, first: Converter | None, source: Path, target: Path) -> None:
    if first:
        first(source, target.with_name("step.onnx"))
    session_of(str(target.with_name("step.onnx") if first else source), level, target)


def dynamic(kind: Any, per_channel: bool, source: Path, target: Path) -> None:
    options = {"DefaultTensorType": onnx.TensorProto.FLOAT}
    quantization.quantize_dynamic(source, target, weight_type=kind, per_channel=per_channel, extra_options=options)


def static(feed: Any, form: Any, kind: Any, per_channel: bool, source: Path, target: Path) -> None:
    class Samples(quantization.CalibrationDataReader):
        left = iter([{"x": feed}])

        def get_next(self) -> Any:
            return next(self.left, None)

    quantization.quantize_static(
        source, target, Samples(), form, per_channel=per_channel, activation_type=QuantType.QUInt8, weight_type=kind
    )


def blockwise(config: Any, source: Path, target: Path) -> None:
    quantizer = nbits.MatMulNBitsQuantizer(onnx.load(source), bits=config.bits, algo_config=config)
    quantizer.process()
    onnx.save(quantizer.model.model, target)


def by_codebook(kind: int, block: int, source: Path, target: Path) -> None:
    quantizer = matmul_bnb4_quantizer.MatMulBnb4Quantizer(onnx.load(source), kind, block)
    quantizer.process()
    onnx.save(quantizer.model.model, target)


def edited(first: Converter, edit: Callable[[Any], None], source: Path, target: Path) -> None:
    """For forms that the runtime runs, and only other tools write."""
    first(source, target)
    model = onnx.load(target)
    edit(model)
    onnx.save(model, target)


def set_input(position: int, name: str, values: Any, model: Any) -> None:
    node = model.graph.node[0]
    node.input.extend([""] * (position + 1 - len(node.input)))
    node.input[position] = name
    model.graph.initializer.append(numpy_helper.from_array(values, name))


def linear_cases() -> Iterator[Case]:
    products = [
        layer("MatMul", identity(12), {"w": weights(12, 7)}),
        layer("MatMul square", identity(8), {"w": weights(8, 8)}),
        layer("Gemm", identity(12), {"w": weights(12, 7), "b": weights(7)}),
        layer("Gemm transposed", identity(12), {"w": weights(7, 12), "b": weights(7)}, transB=1),
        layer("Conv", identity(5, 2, 3), {"w": weights(5, 5, 2, 3), "b": weights(5)}),
        layer("Conv grouped", identity(4, 3), {"w": weights(6, 2, 3), "b": weights(6)}, group=2),
        layer("Gather", np.arange(9), {"w": weights(9, 6)}),
    ]
    for case, kind, per_channel in product(products, (QuantType.QInt8, QuantType.QUInt8), (False, True)):
        converters: dict[str, Converter] = {"dynamic": partial(dynamic, kind, per_channel)}
        if case.name != "Gather":
            for form in QuantFormat.QOperator, QuantFormat.QDQ:
                converters[str(form)] = partial(static, case.feed, form, kind, per_channel)
        for name, convert in converters.items():
            # A convolution's dynamic quantiser may round the bias when it runs.
            rounded = replace(case, tolerance=1e-4)
            title = f"{name} {kind} per_channel={per_channel}"
            yield rounded.by(title, convert)
            yield rounded.by(title + " optimised", partial(optimised, "ENABLE_ALL", convert))

    scaled = layer("Gemm alpha", identity(12), {"w": weights(12, 7), "b": weights(7)}, alpha=0.5)
    yield scaled.by("QOperator", partial(static, scaled.feed, QuantFormat.QOperator, QuantType.QInt8, False))


def shared_input_cases() -> Iterator[Case]:
    """The optimiser keeps the quantisation of an input that two products share, and so writes MatMulIntegerToFloat."""
    nodes = [
        helper.make_node("MatMul", ["x", "w"], ["p"], "first"),
        helper.make_node("MatMul", ["x", "r"], ["q"], "second"),
        helper.make_node("Concat", ["p", "q"], ["y"], axis=1),
    ]
    case = Case("two products", model_of(nodes, {"w": weights(12, 7), "r": weights(12, 5)}, identity(12)), identity(12))
    for per_channel in False, True:
        convert = partial(dynamic, QuantType.QInt8, per_channel)
        yield case.by(f"per_channel={per_channel}", partial(optimised, "ENABLE_EXTENDED", convert))


def sequence_cases() -> Iterator[Case]:
    stored = {"w": weights(8, 24), "b": weights(24)}
    layers = [layer("Attention", identity(8)[None], stored, num_heads=2, domain=CONTRIB)]
    for directions, direction in (1, "forward"), (2, "bidirectional"):
        stored = {"w": weights(directions, 12, 7), "r": weights(directions, 12, 3)}
        case = layer(f"LSTM {direction}", identity(7)[:, None], stored, hidden_size=3, direction=direction)
        # Its state is rounded at each step.
        layers.append(replace(case, tolerance=3e-3))
    for case, kind, per_channel in product(layers, (QuantType.QInt8, QuantType.QUInt8), (False, True)):
        yield case.by(f"{kind} per_channel={per_channel}", partial(dynamic, kind, per_channel))


def block_cases() -> Iterator[Case]:
    for inputs, block in (64, 32), (40, 16), (48, 16), (33, 128):
        case = layer(f"MatMul {inputs} in blocks of {block}", identity(inputs), {"w": weights(inputs, 5)})
        for bits, symmetric in product((2, 4, 8), (False, True)):
            config = nbits.DefaultWeightOnlyQuantConfig(block, symmetric, bits=bits)
            yield case.by(f"bits={bits} symmetric={symmetric}", partial(blockwise, config))
        for kind in 0, 1:
            yield case.by(f"codebook {kind}", partial(by_codebook, kind, block))

        as_pairs = partial(blockwise, nbits.DefaultWeightOnlyQuantConfig(block, False, quant_format=QuantFormat.QDQ))
        yield case.by("QDQ", as_pairs)
        plain = partial(blockwise, nbits.DefaultWeightOnlyQuantConfig(block, True))
        blocks = -(-inputs // block)
        zero_points = partial(set_input, 3, "zero_points", 8 * weights(5, blocks))
        yield case.by("real zero points", partial(edited, plain, zero_points))
        groups = partial(set_input, 4, "g_idx", chance.permutation(np.arange(inputs, dtype=np.int32) // block))
        yield case.by("listed groups", partial(edited, plain, groups))

    for (rows, columns), axis, symmetric in product(((32, 64), (19, 48)), (0, 1), (False, True)):
        case = layer(f"Gather {rows} by {columns}", np.arange(rows), {"w": weights(rows, columns)})
        config = nbits.DefaultWeightOnlyQuantConfig(
            16, symmetric, op_types_to_quantize=("Gather",), quant_axes=(("Gather", axis),)
        )
        yield case.by(f"axis={axis} symmetric={symmetric}", partial(blockwise, config))


def packed_table(bits: int, has_zero_points: bool, _source: Path, target: Path) -> None:
    stored = {"codes": chance.integers(0, 256, (7, 48 * bits // 8), np.uint8), "scales": weights(7, 3)}
    if has_zero_points:
        stored["zero_points"] = chance.integers(0, 256, (7, -(-3 * bits // 8)), np.uint8)
    inputs = ["codes", "x", *list(stored)[1:]]
    node = helper.make_node("GatherBlockQuantized", inputs, ["y"], "layer", domain=CONTRIB, bits=bits, block_size=16)
    onnx.save(model_of([node], stored, np.arange(7)), target)


def packing_cases() -> Iterator[Case]:
    table = layer("Gather from bytes", np.arange(7), {"w": weights(7, 48)})
    for bits, has_zero_points in product((2, 4, 8), (False, True)):
        case = table.by(f"bits={bits} zero_points={has_zero_points}", partial(packed_table, bits, has_zero_points))
        yield replace(case, tolerance=1e-4)

    # Only the padding tells the size of the blocks, and it is cut off again here.
    for outputs, inputs in (20, 3), (20, 32), (32, 32):
        case = layer(f"Conv {inputs} to {outputs}", identity(inputs, 2, 3), {"w": weights(outputs, inputs, 2, 3)})
        unpadded = partial(np.take, indices=range(outputs), axis=0)
        yield replace(case, arrange=unpadded).by("in blocks", partial(optimised, "ENABLE_ALL", None))


def cases() -> Iterator[Case]:
    for family in linear_cases, shared_input_cases, sequence_cases, block_cases, packing_cases:
        yield from family()
