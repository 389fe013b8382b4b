"""MindSpore Lite's operators that compute element by element, or that move elements."""

from __future__ import annotations

from random import Random
from typing import Any, Sequence

import numpy as np
from operator_cases import (
    Case,
    Draw,
    Fed,
    any_axis,
    any_shape,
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


def binary(*dtypes: str) -> Draw:
    def draw(random: Random) -> Case:
        shape, dtype = any_shape(random), random.choice(dtypes)
        return Case([Fed(shape, dtype), np.ones(narrowed(random, shape), dtype)][:: random.choice([1, -1])])

    return draw


def several(**parameters: Any) -> Draw:
    return lambda random: Case([Fed(any_shape(random))] * 2, parameters)


def on_images(*constants: Any, **parameters: Any) -> Draw:
    return lambda random: Case([Fed([2, *sizes(random, 2), 4]), *constants], parameters)


def select(random: Random) -> Case:
    """This release does not broadcast here, as later ones do: it gives more elements than any input has."""
    shape = any_shape(random)
    return Case([Fed(shape, "bool"), Fed(shape), ones(*shape)])


def by_shape(draw: Any, **parameters: Any) -> Draw:
    """`draw` gives the second input for the shape of the first."""

    def case(random: Random) -> Case:
        shape = any_shape(random, 2)
        return Case([Fed(shape, random.choice(["float32", "int32"])), ints(draw(random, shape))], parameters)

    return case


def rows(pairs: Sequence[Sequence[int]]) -> dict[str, Any]:
    return {"data": [{"data": pair} for pair in pairs]}


def batch_blocks(block: str, margins: str) -> Draw:
    def draw(random: Random) -> Case:
        subject, amounts = Fed([4, 6, 4, 3]), random.choice([[[0, 0], [0, 0]], [[1, 1], [2, 0]]])
        inputs = [subject, ints([2, 2]), ints(amounts)] if block == "block_shape" and flag(random) else [subject]
        return Case(inputs, {block: [2, 2], margins: rows(amounts)})

    return draw


def split(random: Random) -> Case:
    parts = sizes(random, random.randint(1, 3), 1, 4)
    inputs: list[Any] = [Fed([2, sum(parts), 3])]
    parameters: dict[str, Any] = {"axis": random.choice([1, -2]), "output_num": len(parts)}
    way = random.choice(["equal", "listed", "open", "input"])
    if way == "input":
        inputs.append(ints(parts))
    elif way != "equal":
        parameters["size_splits"] = [*parts[:-1], -1] if way == "open" else parts
    return Case(inputs, parameters, len(parts))


def strided_slice(random: Random) -> Case:
    subject = Fed(any_shape(random))
    bounds, masks = strided_bounds(random, len(subject.shape))
    if random.random() < 0.4:
        axes = ints(random.sample(range(-len(subject.shape), 0), len(bounds[0])))
        return Case([subject, bounds[0], bounds[1], axes, bounds[2]])
    names = ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"]
    return Case([subject, *bounds], dict(zip(names, masks)))


def sliced(random: Random) -> Case:
    bounds = [ints(sizes(random, 2, 0, 2)), ints([random.choice([-1, 2]), 3])]
    return Case([Fed([5, 6]), *bounds], {"axes": random.choice([[0, 1], [1, 0]])})


def joined(random: Random) -> Case:
    shape = any_shape(random)
    return Case([Fed(shape)] * random.randint(1, 3), {"axis": any_axis(random, len(shape))})


def unstack(random: Random) -> Case:
    shape = any_shape(random, 2)
    axis = any_axis(random, len(shape))
    return Case([Fed(shape)], {"axis": axis}, shape[axis])


def reduction(random: Random) -> Case:
    mode = random.choice(["ReduceMean", "ReduceSum", "ReduceMax"])
    parameters = {"mode": mode, "keep_dims": flag(random), "reduce_to_end": random.random() < 0.2, "coeff": 1.0}
    return Case([Fed(any_shape(random, 2)), ints(random.choice([[0], [-1], [0, 1], 1]))], parameters)


def arg_max(random: Random) -> Case:
    parameters = {"axis": any_axis(random, 2), "top_k": random.randint(1, 2), "keep_dims": flag(random)}
    return Case([Fed(any_shape(random, 2))], dict(parameters, out_max_value=flag(random)), random.randint(1, 2))


def broadcast(random: Random) -> Case:
    shape = any_shape(random)
    subject = Fed(narrowed(random, shape))
    return Case([subject, ints(shape)]) if flag(random) else Case([subject], {"shape": shape})


def tile(random: Random) -> Case:
    shape = any_shape(random, 2)
    if flag(random):
        return Case([Fed(shape), ints(sizes(random, len(shape), 1, 3))])
    return Case([Fed(shape), ints([3])], {"dims": [random.randrange(len(shape))]})


FOUR = ones(4)
INDICES = Fed([2, 3], "int32")
UNARY = "Abs Ceil Cos Erf ExpFusion Floor Log Log1p Neg OnesLike Reciprocal Round Rsqrt Sin Sqrt Square ZerosLike"
ARITHMETIC = "AddFusion DivFusion FloorDiv FloorMod Maximum Minimum Mod MulFusion SubFusion"
COMPARISONS = "Equal Greater GreaterEqual Less LessEqual NotEqual"

TENSOR_CASES: dict[str, Draw] = {
    **{kind: plain() for kind in f"{UNARY} IsFinite Shape Size Rank Tril Triu".split()},
    **{kind: binary("float32", "int32") for kind in f"{ARITHMETIC} {COMPARISONS}".split()},
    **{kind: binary("bool") for kind in ("LogicalAnd", "LogicalOr")},
    **{kind: binary("float32") for kind in ("RealDiv", "SquaredDifference")},
    "LogicalNot": plain(dtype="bool"),
    "Activation": plain(activation_type="SIGMOID"),
    "Clip": plain(min=0.0, max=6.0),
    "Softmax": plain(axis=[-1]),
    "LogSoftmax": plain(axis=-1),
    "CumSum": plain(ints([1])),
    "PowFusion": plain(reals([2])),
    "ReverseV2": plain(axis=[1]),
    "ReverseSequence": fixed(Fed([2, 3, 4]), ints([2, 3]), seq_dim=1),
    "L2NormalizeFusion": plain(axis=[-1], epsilon=1e-5),
    "GLU": lambda r: Case([Fed([2, 4, 6])], {"axis": r.choice([1, 2, -1, -2])}),
    "AddN": several(),
    "Eltwise": several(mode="SUM"),
    "BiasAdd": on_images(FOUR),
    "PReLUFusion": on_images(FOUR),
    "ScaleFusion": on_images(FOUR, FOUR, axis=-1),
    "BatchNorm": on_images(FOUR, FOUR, epsilon=1e-5),
    "FusedBatchNorm": on_images(FOUR, FOUR, FOUR, FOUR),
    "InstanceNorm": fixed(Fed([2, 4, 5, 4]), FOUR, FOUR, epsilon=1e-5),
    "LayerNormFusion": on_images(FOUR, FOUR, begin_norm_axis=-1, begin_params_axis=-1, elementwise_affine=True),
    "LRN": on_images(depth_radius=1, bias=1.0, alpha=1.0, beta=1.0),
    "Where": select,
    "Select": select,
    "Cast": lambda r: Case([Fed(any_shape(r)), ints([r.choice([30, 34, 35, 43])])]),
    "Fill": lambda r: Case([Fed([1], r.choice(["float32", "int32"])), ints(any_shape(r))]),
    "Range": lambda r: Case([Fed([1], "int32")], {"d_type": 34, "start": r.randint(0, 3), "limit": 9, "delta": 2}),
    "OneHot": lambda r: Case([INDICES, ints([5]), reals([1]), reals([0])], {"axis": any_axis(r, 3)}),
    "Reshape": by_shape(new_shape),
    "Flatten": lambda r: Case([Fed(sizes(r, 4))], {"axis": r.randint(0, 3)}),
    "Squeeze": lambda r: Case([Fed([1, 3, 1])], {"axis": r.choice([[], [-1], [0], [0, 2]])}),
    "Unsqueeze": lambda r: Case([Fed([2, 3])], {"axis": r.choice([[-1], [0, 2], [1]])}),
    "ExpandDims": by_shape(lambda r, shape: [any_axis(r, len(shape) + 1)]),
    "Transpose": by_shape(lambda r, shape: r.sample(range(len(shape)), len(shape))),
    "PadFusion": by_shape(lambda r, shape: [sizes(r, 2, 0, 2) for _ in shape]),
    "TileFusion": tile,
    "BroadcastTo": broadcast,
    "DepthToSpace": lambda r: Case([Fed([2, *sizes(r, 2), 8])], {"block_size": 2}),
    "SpaceToDepth": lambda r: Case([Fed([2, 4, 6, r.randint(1, 3)])], {"block_size": 2, "format": "NHWC"}),
    "SpaceToBatchND": batch_blocks("block_shape", "paddings"),
    "BatchToSpace": batch_blocks("block_size", "crops"),
    "SpaceToBatch": batch_blocks("block_size", "paddings"),
    "Concat": joined,
    "Stack": joined,
    "Unstack": unstack,
    "Split": split,
    "SliceFusion": sliced,
    "StridedSlice": strided_slice,
    "Crop": lambda r: Case([Fed([2, 7, 8, 9]), Fed([2, *sizes(r, 3)])], {"axis": 1, "offsets": [0]}),
    "Gather": lambda r: Case([Fed(any_shape(r, 2)), INDICES, ints([r.choice([0, 1])])]),
    "GatherD": fixed(Fed([4, 3]), ints([0]), INDICES),
    "GatherNd": lambda r: Case([Fed([2, 4, 5, 6]), Fed([2, 3, r.randint(1, 3)], "int32")]),
    "EmbeddingLookupFusion": lambda r: Case([ones(*any_shape(r, 2)), INDICES]),
    "ScatterNd": fixed(Fed([2, 1], "int32"), Fed([2, 3]), ints([4, 3])),
    "ScatterNdUpdate": fixed(Fed([4, 3]), Fed([2, 1], "int32"), Fed([2, 3])),
    "TensorScatterAdd": fixed(Fed([4, 3]), Fed([2, 1], "int32"), Fed([2, 3])),
    "ReduceFusion": reduction,
    "ArgMaxFusion": arg_max,
    "ArgMinFusion": arg_max,
    "TopKFusion": lambda r: Case([Fed(any_shape(r, 2)), ints([2])], {"axis": any_axis(r, 2)}, 2),
}
