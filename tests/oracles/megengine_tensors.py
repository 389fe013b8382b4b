"""MegEngine's operators without products."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any, Callable

import megengine as mge
import megengine.functional as F
import numpy as np
from megengine.core._imperative_rt.core2 import apply
from megengine.core.ops import builtin
from megengine.core.tensor import dtype
from megengine_runtime import Case, DrawCase, data

SHAPE = [2, 4, 5, 6]
FIXED_BATCH = {"one_hot", "pixel_shuffle", "warp_perspective", "warp_affine", "remap"}
Drawn = Callable[[Any, Random], Any]


def case_of(name: str, function: Drawn, random: Random) -> Case:
    """The function is traced more than once, and must draw the same each time."""
    seed = random.random()
    return Case(SHAPE, lambda x: function(x, Random(seed)), free_axes=[] if name in FIXED_BATCH else [0])


def indices(*shape: int) -> Any:
    return mge.tensor(np.zeros(shape, np.int32))


def some_slice(random: Random) -> slice:
    def bound() -> int | None:
        return random.choice([None, random.randint(-7, 7)])

    return slice(bound(), bound(), random.choice([None, 1, 2, -1, -2]))


def sliced(x: Any, random: Random) -> Any:
    return x[tuple(random.choice([some_slice(random), some_slice(random), -1, slice(None)]) for _ in range(3))]


def picked(x: Any, random: Random) -> Any:
    choices = [indices(3), indices(2, 1), slice(1, None), slice(None), 0]
    return x[(*(random.choice(choices) for _ in range(random.randint(0, 3))), indices(3))]


def assigned(x: Any, random: Random) -> Any:
    y = x * 2
    y[:, random.choice([slice(1, 3), indices(2)])] = 1
    return y


def reduced(x: Any, random: Random) -> Any:
    name = random.choice("sum mean max min prod argmax argmin".split())
    kind = random.choice(["float32", "float16", "int32"])
    return getattr(F, name)(x.astype(kind), random.choice([None, 1, -1, (1, 2)]), random.random() < 0.5)


def warped(x: Any, random: Random) -> Any:
    picks = random.choice([None, indices(3)])
    matrices = mge.tensor(data(2 if picks is None else 3, 3, 3))
    return F.vision.warp_perspective(x, matrices, (3, 7), picks, format=random.choice(["NCHW", "NHWC"]))


def quantised_sum(x: Any, random: Random) -> Any:
    codes = x.astype(random.choice([dtype.qint8(0.1), dtype.quint8(0.1, 3), dtype.qint32(0.1)]))
    return apply(builtin.ElemwiseMultiType(mode="qadd", dtype=dtype.qint8(0.2)), codes, codes[:, :1])


def regions() -> Any:
    return mge.tensor([[0.0, 0, 0, 2, 2]] * 3)


UNARY = "relu relu6 leaky_relu gelu silu sigmoid hsigmoid hswish tanh softplus exp log sqrt abs isnan copy"
FUNCTIONS: dict[str, Drawn] = {
    "unary": lambda x, random: [getattr(F, name)(x) for name in UNARY.split()],
    "softmax": lambda x, random: [F.softmax(x, random.randint(0, 3)), F.logsoftmax(x, 1)],
    "arithmetic": lambda x, random: [x + x[:, :1], 1 + x, x - 2, 2 - x, x * x[0], 3 * x, x / 2, 2 / x, -x, x**2],
    "comparison": lambda x, random: [x > 0, x == x[:, :1], F.logical_not(x < 0)],
    "astype": lambda x, random: x.astype(random.choice(["int8", "uint8", "int32", "float16", "bool"])),
    "where": lambda x, random: F.where(x > 0, x, x * 2),
    "reshape": lambda x, random: x.reshape(random.choice([(-1, 6), (-1,), (x.shape[0], -1, 2)])),
    "flatten": lambda x, random: F.flatten(x, random.randint(0, 2)),
    "axes": lambda x, random: [F.expand_dims(x, random.randint(-2, 3)), F.squeeze(x[:, :1], 1)],
    "transpose": lambda x, random: x.transpose(*random.sample(range(4), 4)),
    "broadcast": lambda x, random: F.broadcast_to(x[:1, :1], (3, 2, 7, 5, 6)),
    "concat": lambda x, random: [F.concat([x, x * 2], random.randint(0, 3)), F.stack([x, x], random.randint(0, 4))],
    "split": lambda x, random: F.split(x, random.choice([2, 3, [1, 3]]), random.randint(1, 3)),
    "slice": sliced,
    "index": picked,
    "assign": assigned,
    "gather": lambda x, random: F.gather(x, 1, indices(2, 3, 5, 6)),
    "one_hot": lambda x, random: [F.indexing_one_hot(x, indices(2, 5, 6), 1, True), F.one_hot(F.argmax(x, 1), 7)],
    "cond_take": lambda x, random: F.cond_take(x > 0, x),
    "pad": lambda x, random: F.pad(x, tuple((random.randint(0, 2), random.randint(0, 2)) for _ in range(4))),
    "reduce": reduced,
    "extremes": lambda x, random: [
        getattr(F, name)(x, 2, True) for name in "argmax argmin sum mean max min prod".split()
    ],
    "moments": lambda x, random: [F.var(x, 1), F.std(x, 1), F.norm(x, axis=1), F.logaddexp(x, x)],
    "sort": lambda x, random: F.sort(x.reshape(-1, 6), descending=random.random() < 0.5),
    "topk": lambda x, random: F.topk(x.reshape(-1, 6), 2, random.random() < 0.5, random.random() < 0.3),
    "cumsum": lambda x, random: F.cumsum(x, random.randint(0, 3)),
    "repeats": lambda x, random: [F.repeat(x, 2, 1), F.tile(x, (1, 2, 1, 3)), F.roll(x, 1, 2)],
    "matrices": lambda x, random: [F.matinv(x[:, :, :, :5]), F.diag(x[0, 0]), F.eye(5, 6, device="cpux")],
    "linspace": lambda x, random: F.linspace(x.min(), 1, random.randint(2, 9)),
    "resize": lambda x, random: F.vision.interpolate(x, (7, 3), mode=random.choice(["bilinear", "nearest"])),
    "scale": lambda x, random: F.vision.interpolate(x, scale_factor=random.choice([2.0, 0.5, 1.5])),
    "pixel_shuffle": lambda x, random: F.pixel_shuffle(x, 2),
    "sliding_window": lambda x, random: F.sliding_window(x, 2),
    "warp_perspective": warped,
    "warp_affine": lambda x, random: F.vision.warp_affine(x[..., :3], mge.tensor(data(2, 2, 3)), (3, 7), format="NHWC"),
    "remap": lambda x, random: F.vision.remap(x, mge.tensor(data(2, 3, 7, 2))),
    "regions": lambda x, random: [F.vision.roi_align(x, regions(), (2, 3)), F.vision.roi_pooling(x, regions(), (3, 2))],
}

# A traced module cannot hold these.
DUMP_FUNCTIONS: dict[str, Drawn] = {
    "quantised_sum": quantised_sum,
    "random": lambda x, random: [mge.random.uniform(size=x.shape), mge.random.normal(size=x.shape)],
    "dropout": lambda x, random: F.dropout(x, 0.5, training=True),
    "fake_quant": lambda x, random: apply(builtin.FakeQuant(qmin=0, qmax=9), x, mge.tensor([1.0]), mge.tensor([0.0])),
    "tqt": lambda x, random: apply(builtin.TQT(qmin=0, qmax=9), x, mge.tensor([1.0])),
    "masked_fill": lambda x, random: apply(builtin.MaskedFill(value=1), x, x > 0),
    "assert_equal": lambda x, random: apply(builtin.AssertEqual(), x, x + 0),
    "shape": lambda x, random: apply(builtin.GetVarShape(), x),
    "identity": lambda x, random: apply(builtin.Identity(), x),
}

CASES: dict[str, DrawCase] = {name: partial(case_of, name, function) for name, function in FUNCTIONS.items()}
DUMP_CASES: dict[str, DrawCase] = {name: partial(case_of, name, function) for name, function in DUMP_FUNCTIONS.items()}
