"""MNN's operators that compute element by element, or that move elements."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np
from operator_cases import (
    Case,
    Draw,
    Fed,
    any_axis,
    any_shape,
    count,
    fixed,
    flag,
    ints,
    narrowed,
    new_shape,
    ones,
    plain,
    reals,
    sizes,
    strided_bounds,
)


def any_tensor(random: Random, lowest_rank: int = 1) -> Fed:
    if random.random() < 0.25:
        return Fed(sizes(random, 4), layout="NC4HW4")
    return Fed(any_shape(random, lowest_rank), random.choice(["float32", "float32", "int32", "int64"]))


def packed(*constants: Any, dtype: str = "float32", **parameters: Any) -> Draw:
    """On images of four channels."""
    return lambda random: Case([Fed([2, 4, *sizes(random, 2)], dtype, "NC4HW4"), *constants], parameters)


def twice(dtype: str = "float32", **parameters: Any) -> Draw:
    return lambda random: Case([Fed(sizes(random, 4), dtype, "NC4HW4")] * 2, parameters)


def binary(random: Random) -> Case:
    shape, dtype = any_shape(random), random.choice(["float32", "float32", "int32"])
    stored = "float16" if dtype == "float32" and flag(random) else dtype
    operands = [Fed(narrowed(random, shape), dtype), np.ones(shape, stored)]
    operation = random.choice(["ADD", "MUL", "REALDIV", "MAXIMUM", "GREATER", "EQUAL", "NOTEQUAL", "FLOORDIV"])
    return Case(operands[:: random.choice([1, -1])], {"opType": operation})


def select(random: Random) -> Case:
    shape = any_shape(random)
    return Case([Fed(narrowed(random, shape), "bool"), Fed(shape), ones(*narrowed(random, shape))])


def cast(random: Random) -> Case:
    target = random.choice(["FLOAT", "DOUBLE", "INT32", "INT64", "BOOL", "UINT8", "INT8", "QUINT8", "HALF"])
    return Case([any_tensor(random)], {"dstT": f"DT_{target}"})


def shape_of(random: Random) -> Case:
    bounds = {"hasStart": flag(random), "start": random.randint(-2, 1), "hasEnd": flag(random), "end": -1}
    return Case([any_tensor(random, 3)], bounds)


def reshape(random: Random) -> Case:
    subject = any_tensor(random, 2)
    target = [1, count(subject.shape), 1, 1] if subject.layout else new_shape(random, subject.shape)
    listed = {"dimType": random.choice(["NCHW", "NHWC"])}
    return Case([subject, ints(target)], listed) if flag(random) else Case([subject], dict(listed, dims=target))


def with_axes(subject: Fed, field: str, axes: list[int], is_input: bool, **parameters: Any) -> Case:
    return Case([subject, ints(axes)], parameters) if is_input else Case([subject], {field: axes, **parameters})


def reduction(random: Random) -> Case:
    subject = Fed(any_shape(random, 2), random.choice(["float32", "int32"]))
    axes, operation = random.choice([[], [0], [-1], [0, 1]]), random.choice(["SUM", "MEAN", "MAXIMUM", "PROD"])
    return with_axes(subject, "dim", axes, flag(random), operation=operation, keepDims=flag(random))


def arg_max(random: Random) -> Case:
    subject = any_tensor(random)
    axis = random.choice([0, 1, 2, 10000]) if subject.layout else any_axis(random, len(subject.shape))
    return Case([subject], {"axis": axis, "topK": random.randint(1, 2), "outMaxVal": random.randint(0, 1)})


def split(random: Random) -> Case:
    parts, source = sizes(random, random.randint(1, 3), 1, 4), random.choice(["CAFFE", "TENSORFLOW", "ONNX", "TORCH"])
    subject = Fed([2, sum(parts) + random.randint(0, 1), 3])
    parameters: dict[str, Any] = {"axis": random.choice([1, -2]), "sourceType": source}
    way = random.choice(["equal", "listed", "open", "input"])
    if source == "CAFFE":
        parameters["slicePoints"] = np.cumsum(parts)[:-1].tolist()
    elif way == "input":
        return Case([subject, ints(parts)], parameters, len(parts))
    elif way != "equal" and len(parts) > 1:
        parameters["slicePoints"] = [-1, *parts[1:]] if way == "open" else parts
    elif source != "ONNX":
        parameters["slicePoints"] = [min(parts) if source == "TORCH" else len(parts)]
    return Case([subject], parameters, len(parts))


def strided_slice(random: Random) -> Case:
    subject = Fed(any_shape(random))
    bounds, masks = strided_bounds(random, len(subject.shape))
    if random.random() < 0.4:
        axes = ints(random.sample(range(-len(subject.shape), 0), len(bounds[0])))
        return Case([subject, bounds[0], bounds[1], axes, bounds[2]][: random.choice([3, 4, 5, 5])], {"fromType": 1})
    names = ["beginMask", "endMask", "ellipsisMask", "newAxisMask", "shrinkAxisMask"]
    return Case([subject, *bounds], dict(zip(names, masks)))


def gather(random: Random) -> Case:
    subject = Fed(any_shape(random, 2))
    inputs, axis = [subject, Fed(sizes(random, random.randint(1, 2)), "int32")], random.choice([0, 1, -1])
    return Case(inputs, {"axis": axis})


def joined(random: Random) -> Case:
    subject = any_tensor(random)
    return Case([subject] * random.randint(1, 3), {"axis": any_axis(random, len(subject.shape))})


def unpack(random: Random) -> Case:
    shape = any_shape(random)
    axis = any_axis(random, len(shape))
    return Case([Fed(shape)], {"axis": axis}, shape[axis])


def by_rank(draw: Any, field: str = "") -> Draw:
    """`draw` gives numbers for that many axes, which go into the field or else into a second input."""

    def case(random: Random) -> Case:
        subject = any_tensor(random)
        return with_axes(subject, field, draw(random, len(subject.shape)), not field)

    return case


def broadcast(random: Random) -> Case:
    shape = any_shape(random)
    return Case([Fed(narrowed(random, shape)), ints(shape if flag(random) else narrowed(random, shape))])


def blocks(random: Random) -> Case:
    return Case([Fed([random.randint(1, 2), 4, 8, 12], layout=random.choice(["", "NC4HW4"]))], {"blockSize": 2})


def batch_blocks(random: Random) -> Case:
    subject, margins = (
        Fed([4, 6, 4, 8], layout=random.choice(["NHWC", "NC4HW4"])),
        random.choice([[0] * 4, [1, 1, 2, 0]]),
    )
    if flag(random):
        return Case([subject, ints([2, 2]), ints(margins).reshape(2, 2)])
    block = {"dims": [2], "dataType": "DT_INT32", "int32s": [2, 2]}
    return Case([subject], {"blockShape": block, "padding": dict(block, dims=[2, 2], int32s=margins)})


def top_k(random: Random) -> Case:
    return Case([Fed(any_shape(random, 2)), ints(2), ints([random.choice([0, -1])])][: random.randint(2, 3)], {}, 2)


def permutation(random: Random, rank: int) -> list[int]:
    return random.sample(range(rank), rank)


FOUR = [1.0] * 4
CODES: dict[str, Any] = {"tensorScale": [0.5]}
INDICES = Fed([2, 3], "int32")

# By operator: the table of its parameters, and what draws a case. A name can go on after a dot.
TENSOR_CASES: dict[str, tuple[str, Draw]] = {
    **{kind: ("", plain()) for kind in ("Sigmoid", "TanH", "ZerosLike", "Identity", "Size", "Rank")},
    "ReLU": ("Relu", plain(slope=0.1)),
    "ReLU6": ("Relu6", plain()),
    "ELU": ("ELU", plain(alpha=1.0)),
    "Selu": ("Selu", plain(alpha=1.0, scale=1.0)),
    "Threshold": ("ELU", plain(alpha=1.0)),
    "Softmax": ("Axis", plain(axis=-1)),
    "UnaryOp": ("UnaryOp", lambda r: Case([any_tensor(r)], {"opType": r.choice(["ABS", "NEG", "SQUARE", "SIGN"])})),
    "CumSum": ("CumSum", plain(ints(1))),
    "CumProd": ("Axis", plain(axis=1)),
    "LayerNorm": ("LayerNorm", plain(axis=[-1], epsilon=1e-5)),
    "MatrixBandPart": ("", plain(ints(0), ints(-1))),
    "Reverse": ("", plain(ints([1]))),
    "ReverseSequence": ("ReverseSequenceParam", fixed(Fed([2, 3, 4]), ints([2, 3]), seqDim=1)),
    "PReLU": ("PRelu", packed(slopeCount=4, slope=FOUR)),
    "Scale": ("Scale", packed(channels=4, scaleData=FOUR, biasData=FOUR)),
    "LRN": ("LRN", packed(localSize=3, alpha=1.0, beta=1.0)),
    "Normalize": ("Normalize", packed(scale=FOUR, eps=1e-5)),
    "FloatToInt8": ("QuantizedFloatParam", packed(**CODES)),
    "Int8ToFloat": ("QuantizedFloatParam", packed(dtype="int8", **CODES)),
    "DynamicQuant": ("", lambda r: Case([Fed(any_shape(r))], outputs=3)),
    "SpatialProduct": ("", fixed(Fed([1, 4, 3, 3], layout="NC4HW4"), Fed([1, 1, 3, 3], layout="NC4HW4"))),
    "Eltwise": ("Eltwise", twice(type="SUM")),
    "CosineSimilarity": ("", fixed(Fed([2, 3, 4]), Fed([2, 3, 4]), ints(1))),
    "BinaryOp": ("BinaryOp", binary),
    "Select": ("", select),
    "Cast": ("CastParam", cast),
    "CastLike": ("", plain(ints([1]))),
    "ConvertTensor": ("TensorConvertInfo", lambda r: Case([any_tensor(r, 2)], {"dest": r.choice(["NC4HW4", "NHWC"])})),
    "Fill": ("", lambda r: Case([ints(any_shape(r)), r.choice([ints, reals])(2)])),
    "Range": ("", lambda r: Case([*map(r.choice([ints, reals]), r.choice([(0, 7, 2), (9, 1, -3), (2, 5, 1)]))])),
    "LinSpace": ("", lambda r: Case([reals(0), reals(1), ints(r.randint(2, 9))])),
    "Shape": ("ShapeParam", shape_of),
    "OneHot": ("OneHotParam", lambda r: Case([INDICES, ints(5), reals(1), reals(0)], {"axis": any_axis(r, 3)})),
    "RandomUniform": ("RandomUniform", lambda r: Case([ints(any_shape(r))])),
    "RandomNormal": ("RandomUniform", lambda r: Case([ints(any_shape(r))])),
    "Reshape": ("Reshape", reshape),
    "Flatten": (
        "Flatten",
        lambda r: Case([Fed(sizes(r, 4))], {"axis": r.randint(-2, 2), "endAxis": r.choice([0, -1])}),
    ),
    "Squeeze": ("SqueezeParam", lambda r: with_axes(Fed([1, 3, 1]), "squeezeDims", r.choice([[], [-1], [0]]), flag(r))),
    "Unsqueeze": ("SqueezeParam", lambda r: with_axes(Fed([2, 3]), "squeezeDims", r.choice([[-1], [0, 2]]), flag(r))),
    "ExpandDims": ("ExpandDims", lambda r: Case([Fed([2, 3]), ints(any_axis(r, 3))][: r.randint(1, 2)], {"axis": 1})),
    "Permute": ("Permute", by_rank(permutation, "dims")),
    "Transpose": ("Transpose", by_rank(permutation)),
    "Tile": ("", by_rank(lambda r, rank: sizes(r, rank, 1, 3))),
    "Padding": ("PadParam", by_rank(lambda r, rank: sizes(r, 2 * rank, 0, 2))),
    "BroadcastTo": ("", broadcast),
    "DepthToSpace": ("DepthSpaceParam", blocks),
    "SpaceToDepth": ("DepthSpaceParam", blocks),
    "BatchToSpaceND": ("SpaceBatch", batch_blocks),
    "SpaceToBatchND": ("SpaceBatch", batch_blocks),
    "Concat": ("Axis", joined),
    "Pack": ("PackParam", joined),
    "Unpack": ("Axis", unpack),
    "Slice": ("Slice", split),
    "SliceTf": ("", lambda r: Case([Fed([5, 6]), ints(sizes(r, 2, 0, 2)), ints([r.choice([-1, 2]), 3])])),
    "StridedSlice": ("StridedSliceParam", strided_slice),
    "StridedSlice.write": ("StridedSliceParam", fixed(Fed([5, 2]), ints([1]), ints([3]), ints([1]), Fed([2, 2]))),
    "Crop": (
        "Crop",
        lambda r: Case([Fed([2, 7, 8, 9]), Fed(sizes(r, 4, 1, 2))], {"axis": r.randint(1, 3), "offset": [0]}),
    ),
    "Gather": ("Axis", gather),
    "GatherV2": ("", lambda r: Case([Fed(any_shape(r, 2)), INDICES, ints(r.choice([0, 1, -1]))])),
    "GatherElements": ("", fixed(Fed([4, 3]), INDICES, ints(0))),
    "GatherND": (
        "Axis",
        lambda r: Case([Fed([2, 4, 5, 6]), Fed([2, 3, r.randint(1, 3)], "int32")], {"axis": flag(r) + 0}),
    ),
    "ScatterNd": ("", fixed(Fed([2, 1], "int32"), Fed([2, 3]), ints([4, 3]))),
    "ScatterElements": ("BinaryOp", fixed(Fed([4, 3]), INDICES, Fed([2, 3]), ints(0), opType="ADD")),
    "Reduction": ("ReductionParam", reduction),
    "ArgMax": ("ArgMax", arg_max),
    "ArgMin": ("ArgMax", arg_max),
    "TopKV2": ("TopKV2", top_k),
    "Where": ("Extra", plain()),
    "Unique": ("", fixed(Fed([6], "int32"), outputs=2)),
    "Det": ("", lambda r: Case([Fed([*sizes(r, r.randint(1, 2)), 3, 3])])),
    "Svd": ("", fixed(Fed([3, 3]), outputs=3)),
    "Histogram": ("ArgMax", plain(outMaxVal=8, softmaxThreshold=0, topK=4, axis=-1)),
    "NonMaxSuppressionV2": ("", fixed(Fed([5, 4]), Fed([5]), ints(3), reals(0.5))),
}
