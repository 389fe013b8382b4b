"""TensorFlow Lite's operators without products."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

import numpy as np
from litert_runtime import Case, DrawCase, Fed, integers, ones, options

SHAPE = [None, 4, 6]
X = Fed(SHAPE)
IMAGE = Fed([None, 4, 6, 8])


def unary(dtype: str, result: str, fields: Any, random: Random) -> Case:
    return Case([Fed(random.choice([SHAPE, [None], [2, None, 1, 3]]), dtype)], fields, [result])


def binary(dtype: str, result: str, random: Random) -> Case:
    shapes: list[Any] = [random.choice([SHAPE, [None, 1, 6], [4, 1], [6], [], [2, 1, 1, 1]]) for _ in range(2)]
    return Case([Fed(shape, dtype) for shape in shapes], dtypes=[result])


def axis(random: Random, rank: int = 3) -> int:
    return random.randint(-rank, rank - 1)


def reduction(dtype: str, random: Random) -> Case:
    axes = random.choice([axis(random), [axis(random) for _ in range(random.randint(0, 3))]])
    return Case([Fed(SHAPE, dtype), integers(axes)], options("Reducer", keepDims=random.random() < 0.5), [dtype])


def arg_extreme(name: str, random: Random) -> Case:
    dtype, number = random.choice([("int32", 2), ("int64", 4)])
    return Case([X, integers(random.choice([axis(random), [1]]))], options(name, outputType=number), [dtype])


def reshape(random: Random) -> Case:
    shape: Any
    shape, target = random.choice(
        [(SHAPE, [-1, 8]), (SHAPE, [2, -1, 3]), ([3, 0], [0, 5]), ([0, 4], [2, 0, 2]), ([1, 1], []), ([1], [0])]
    )
    fields = options("Reshape", newShape=target)
    return random.choice(
        [
            Case([Fed(shape), integers(target)]),
            Case([Fed(shape)], fields),
            Case([Fed(shape), integers([target])], fields),
            Case([Fed(shape), integers(7)], fields),
        ]
    )


def strided_slice(random: Random) -> Case:
    count = random.randint(1, 3)
    starts, ends = ([random.randint(-8, 8) for _ in range(count)] for _ in range(2))
    strides = [random.choice([1, 1, 2, -1, -3]) for _ in range(count)]
    masks = {name: random.choice([0, random.randrange(2**count)]) for name in ("beginMask", "endMask")}
    entry = random.randrange(count)
    special = random.choice(["", "ellipsisMask", "newAxisMask", "shrinkAxisMask"])
    if special:
        masks[special], starts[entry], strides[entry] = 1 << entry, random.randint(-4, 3), 1
    return Case([X, *map(integers, (starts, ends, strides))], options("StridedSlice", **masks))


def gather(random: Random) -> Case:
    shared = random.randint(0, 1)
    indices = Fed([None] * shared + random.choice([[], [3], [2, 3]]), "int32")
    return Case([X, indices], options("Gather", axis=random.choice([shared, 2, -1]), batchDims=shared))


def pad(more: list[Any], fields: Any, random: Random) -> Case:
    amounts = [[random.randint(0, 2), random.randint(0, 2)] for _ in SHAPE]
    return Case([X, np.array(amounts, random.choice(["int32", "int64"])), *more], fields)


def split_v(random: Random) -> Case:
    sizes, along = random.choice([([1, 5], 2), ([2, -1, 1], 0), ([0, 4], -2), ([-1], 1)])
    return Case(
        [X, integers(sizes), integers(along)], options("SplitV", numSplits=len(sizes)), ["float32"] * len(sizes)
    )


def numbers(random: Random) -> Case:
    dtype = random.choice(["int32", "float32"])
    bounds = random.choice([(0, 7, 2), (9, 1, -3), (2, 2, 1), (0.5, 4, 1.5)])
    return Case([np.array(bound, dtype) for bound in bounds], dtypes=[dtype])


def one_hot(random: Random) -> Case:
    inputs = [Fed([None, 3], "int32"), integers(5), ones(), ones()]
    return Case(inputs, options("OneHot", axis=random.randint(-1, 2)))


def segments(random: Random) -> Case:
    return Case([Fed([3, None]), integers([0, 1, 1]), integers(4)])


FLOAT_UNARY = """RELU RELU6 RELU_N1_TO_1 RELU_0_TO_1 LOGISTIC TANH ELU HARD_SWISH LOG_SOFTMAX EXP SIN COS LOG RSQRT
    SQUARE ROUND SIGN ZEROS_LIKE FLOOR CEIL ABS NEG SQRT"""
FLOAT_BINARY = "ADD SUB MUL DIV POW MAXIMUM MINIMUM FLOOR_DIV FLOOR_MOD SQUARED_DIFFERENCE"
WITH_OPTIONS = {
    "LEAKY_RELU": options("LeakyRelu"),
    "GELU": options("Gelu"),
    "SOFTMAX": options("Softmax", beta=1),
    "L2_NORMALIZATION": options("L2Norm"),
    "FAKE_QUANT": options("FakeQuant", min=-1, max=1, numBits=8),
}

CASES: dict[str, DrawCase] = {
    **dict.fromkeys(FLOAT_UNARY.split(), partial(unary, "float32", "float32", None)),
    **{name: partial(unary, "float32", "float32", fields) for name, fields in WITH_OPTIONS.items()},
    **dict.fromkeys(["COMPLEX_ABS", "REAL", "IMAG"], partial(unary, "complex64", "float32", None)),
    **dict.fromkeys(FLOAT_BINARY.split(), partial(binary, "float32", "float32")),
    **dict.fromkeys(
        "EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL".split(), partial(binary, "float32", "bool")
    ),
    **dict.fromkeys(["LOGICAL_AND", "LOGICAL_OR"], partial(binary, "bool", "bool")),
    **dict.fromkeys(["BITWISE_XOR", "RIGHT_SHIFT"], partial(binary, "int32", "int32")),
    **dict.fromkeys("MEAN SUM REDUCE_PROD REDUCE_MAX REDUCE_MIN".split(), partial(reduction, "float32")),
    **dict.fromkeys(["REDUCE_ANY", "REDUCE_ALL"], partial(reduction, "bool")),
    **dict.fromkeys([f"UNSORTED_SEGMENT_{name}" for name in ("MAX", "MIN", "PROD")], segments),
    **dict.fromkeys(["ADD_N", "ATAN2"], lambda random: Case([X, X])),
    **dict.fromkeys(
        ["RANDOM_UNIFORM", "RANDOM_STANDARD_NORMAL"], lambda random: Case([integers([2, 3])], options("Random"))
    ),
    "LOGICAL_NOT": partial(unary, "bool", "bool", None),
    "QUANTIZE": partial(unary, "float32", "int8", None),
    "DEQUANTIZE": partial(unary, "int8", "float32", None),
    "CAST": partial(unary, "float32", "int64", None),
    "BUCKETIZE": partial(unary, "float32", "int32", options("Bucketize", boundaries=[0.0, 1.0])),
    "SHAPE": partial(unary, "float32", "int32", options("Shape", outType=2)),
    "RANK": partial(unary, "float32", "int32", None),
    "ARG_MAX": partial(arg_extreme, "ArgMax"),
    "ARG_MIN": partial(arg_extreme, "ArgMin"),
    "PRELU": lambda random: Case([X, ones(*random.choice([[6], [4, 1], [2, 1, 1, 6]]))]),
    "LOCAL_RESPONSE_NORMALIZATION": lambda random: Case([IMAGE], options("LocalResponseNormalization", bias=1)),
    "CUMSUM": lambda random: Case([X, integers(axis(random))], options("Cumsum")),
    "REVERSE_V2": lambda random: Case([X, integers([axis(random)])]),
    "REVERSE_SEQUENCE": lambda random: Case([X, integers([1] * 4)], options("ReverseSequence", seqDim=2, batchDim=1)),
    "DYNAMIC_UPDATE_SLICE": lambda random: Case([X, ones(1, 2, 3), integers([0, 1, 1])]),
    "MATRIX_SET_DIAG": lambda random: Case([X, Fed([None, 4])]),
    "MATRIX_DIAG": lambda random: Case([X]),
    "SELECT": lambda random: Case([Fed(random.choice([SHAPE, [None], []]), "bool"), X, X]),
    "SELECT_V2": lambda random: Case([Fed([None, 1, 1], "bool"), *binary("float32", "", random).inputs]),
    "FILL": lambda random: Case([integers(random.choice([[2, 3], [], [0, 2]])), Fed([])]),
    "RANGE": numbers,
    "MULTINOMIAL": lambda random: Case([Fed([None, 3]), integers(5)], options("Random"), ["int64"]),
    "ONE_HOT": one_hot,
    "RESHAPE": reshape,
    "SQUEEZE": lambda random: Case(
        [Fed([1, None, 1, 3])], options("Squeeze", squeezeDims=random.choice([[], [0], [-2], [0, 2]]))
    ),
    "EXPAND_DIMS": lambda random: Case([X, integers(axis(random, 4))]),
    "TRANSPOSE": lambda random: Case([X, integers([n - random.choice([0, 3]) for n in random.sample(range(3), 3)])]),
    "BROADCAST_TO": lambda random: Case([Fed([4, 1]), integers(random.choice([[4, 5], [2, 4, 1], [4, 0]]))]),
    "BROADCAST_ARGS": lambda random: Case([integers([4, 1]), integers([3])], dtypes=["int32"]),
    "TILE": lambda random: Case([X, integers([random.randint(0, 3) for _ in SHAPE])]),
    "PAD": partial(pad, [], None),
    "PADV2": partial(pad, [ones()], None),
    "MIRROR_PAD": partial(pad, [], options("MirrorPad")),
    "DEPTH_TO_SPACE": lambda random: Case([IMAGE], options("DepthToSpace", blockSize=2)),
    "SPACE_TO_DEPTH": lambda random: Case([IMAGE], options("SpaceToDepth", blockSize=2)),
    "BATCH_TO_SPACE_ND": lambda random: Case([Fed([6, None, 4, 2]), integers([2, 3]), integers([[0, 1], [2, 0]])]),
    "SPACE_TO_BATCH_ND": lambda random: Case([IMAGE, integers([2, 3]), integers([[1, 1], [3, 0]])]),
    "CONCATENATION": lambda random: Case([X, X, X], options("Concatenation", axis=axis(random))),
    "PACK": lambda random: Case([X, X], options("Pack", valuesCount=2, axis=axis(random, 4))),
    "UNPACK": lambda random: Case([X], options("Unpack", num=4, axis=random.choice([1, -2])), ["float32"] * 4),
    "SPLIT": lambda random: Case([integers(axis(random)), X], options("Split", numSplits=2), ["float32"] * 2),
    "SPLIT_V": split_v,
    "SLICE": lambda random: Case([X, integers([1, 0, 2]), integers([random.randint(-1, 3) for _ in SHAPE])]),
    "STRIDED_SLICE": strided_slice,
    "GATHER": gather,
    "GATHER_ND": lambda random: Case([X, Fed([2, random.randint(1, 3)], "int32")]),
    "EMBEDDING_LOOKUP": lambda random: Case(
        [Fed([None], "int32"), ones(5, 3, dtype=random.choice(["float32", "int8"]))]
    ),
    "SCATTER_ND": lambda random: Case([Fed([None, 1], "int32"), Fed([None, 3]), integers([5, 3])]),
    "SPARSE_TO_DENSE": lambda random: Case([integers([1]), integers([5]), Fed([1]), ones()], options("SparseToDense")),
    "SEGMENT_SUM": lambda random: Case([Fed([3, None]), integers([0, 1, 1])]),
    "UNIQUE": lambda random: Case([Fed([None])], options("Unique"), ["float32", "int32"]),
    "TOPK_V2": lambda random: Case([X, integers(random.randint(1, 6))], dtypes=["float32", "int32"]),
}
