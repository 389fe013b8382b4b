"""MegEngine's convolutions, products, pools and normalisations. MACs are those of the plain float layer."""

from __future__ import annotations

from functools import partial
from math import prod
from random import Random
from typing import Any, Sequence

import megengine as mge
import megengine.functional as F
import megengine.module as M
from megengine.quantization.quantize import quantize, quantize_qat
from megengine_runtime import Case, DrawCase, data, weight


def through(x: Any, module: Any) -> Any:
    return module(x)


def window(random: Random, axes: int) -> dict[str, Any]:
    def sizes(low: int, high: int) -> Any:
        drawn = tuple(random.randint(low, high) for _ in range(axes))
        return drawn if axes > 1 else drawn[0]

    return {"kernel_size": sizes(1, 3), "stride": sizes(1, 3), "padding": sizes(0, 1), "dilation": sizes(1, 2)}


def volume(kernel: Any) -> int:
    return int(prod(kernel) if isinstance(kernel, tuple) else kernel)


def convolution(name: str, axes: int, random: Random) -> Case:
    groups = random.choice([1, 2, 4]) if name not in ("Conv1d", "ConvTranspose3d") else 1
    options = window(random, axes)
    module = getattr(M, name)(4, 8, groups=groups, bias=random.random() < 0.5, **options)
    is_transposed = "Transpose" in name

    def macs(given: Sequence[int], result: Sequence[int]) -> int:
        return (prod(given) * 8 if is_transposed else prod(result) * 4) // groups * volume(options["kernel_size"])

    return Case([2, 4, *range(6, 6 + axes)], through, [module], macs, [0, 2])


def convolution_function(name: str, axes: int, random: Random) -> Case:
    options = window(random, axes)
    kernel = options.pop("kernel_size")
    filters = weight(4, 4, *(kernel if axes > 1 else [kernel]))
    return Case(
        [2, 4, *range(6, 6 + axes)],
        lambda x, w: getattr(F, name)(x, **{"weight": w, **options}),
        [filters],
        lambda given, result: prod(given if "transpose" in name else result) * 4 * volume(kernel),
        [0, 2],
    )


class Stack(M.Module):
    """Two convolutions with a pool and a resize between them, so that each meets a blocked layout."""

    def __init__(self, channels: int, groups: int, options: dict[str, Any], is_quantised: bool) -> None:
        super().__init__()
        self.enter = M.QuantStub() if is_quantised else M.Identity()
        self.first = M.ConvRelu2d(channels, 32, 1)
        self.pool = M.MaxPool2d((1, 1), 1)
        self.second = M.Conv2d(32, 32, groups=groups, **options)
        self.leave = M.DequantStub() if is_quantised else M.Identity()

    def forward(self, x: Any) -> Any:
        return self.leave(self.second(self.pool(self.first(self.enter(x)))))


def optimised(option: str, is_quantised: bool, random: Random) -> Case:
    channels = 32 if is_quantised else random.choice([3, 8] if option in ("nchw44", "nchw88") else [8])
    groups = random.choice([1, 1, 2, 32]) if option != "chwn4" else 1
    options = {**window(random, 2), "dilation": 1}
    module = Stack(channels, groups, options, is_quantised)
    if is_quantised:
        quantize_qat(module)(mge.tensor(data(2, channels, 8, 8)))
        quantize(module)

    def macs(given: Sequence[int], result: Sequence[int]) -> int:
        return prod(given) * 32 + prod(result) * 32 // groups * volume(options["kernel_size"])

    optimisations = {f"enable_{option}": True, "enable_fuse_conv_bias_nonlinearity": random.random() < 0.7}
    runs = option not in ("hwcd4", "chwn4", "nchw88")
    return Case([2, channels, 8, 8], through, [module], macs, [0, 2, 3] if runs else [], optimisations, runs)


def linear(name: str, random: Random) -> Case:
    shape = [3, 5] if "Bn" in name else random.choice([[3, 5], [2, 3, 5]])
    module = getattr(M, name)(5, 7, bias=random.random() < 0.5)
    return Case(shape, through, [module], lambda given, result: prod(result) * 5, [0])


def matmul(random: Random) -> Case:
    flips = {"transpose_a": random.random() < 0.5, "transpose_b": random.random() < 0.5}
    left = [*random.choice([[], [2], [4, 2]]), *([5, 3] if flips["transpose_a"] else [3, 5])]
    right = [*random.choice([[], left[:-2]]), *([7, 5] if flips["transpose_b"] else [5, 7])]
    return Case(left, lambda x, w: F.matmul(x, w, **flips), [weight(*right)], lambda given, result: prod(result) * 5)


def recurrent(name: str, gates: int, random: Random) -> Case:
    layers, directions = random.randint(1, 3), random.randint(1, 2)
    module = getattr(M, name)(5, 6, layers, bidirectional=directions == 2, batch_first=random.random() < 0.5)
    matrices = sum(cell.weight_ih.size + cell.weight_hh.size for layer in module.cells for cell in layer)

    def results(x: Any, layer: Any) -> Any:
        y, state = layer(x)
        return (y, *state) if gates == 4 else (y, state)

    return Case([3, 2, 5], results, [module], lambda given, result: prod(given[:2]) * matrices, [0])


def cell(name: str, random: Random) -> Case:
    module = getattr(M, name)(5, 6)
    matrices = module.weight_ih.size + module.weight_hh.size
    return Case(
        [3, 5],
        lambda x, layer, state: layer(x, (state, state) if name == "LSTMCell" else state),
        [module, weight(3, 6)],
        lambda given, result: 3 * matrices,
    )


def attention(random: Random) -> Case:
    length = random.randint(2, 5)
    return Case(
        [2, 3, 8],
        lambda x, layer, memory: layer(x, memory, memory, need_weights=True)[0],
        [M.MultiHeadAttention(8, 2), weight(2, length, 8)],
        lambda given, result: 2 * (2 * 3 * 64 + 2 * length * 64 + 2 * 3 * length * 8),
    )


def local(random: Random) -> Case:
    module = M.LocalConv2d(4, 6, 5, 6, 3, padding=random.randint(0, 1), groups=2)
    return Case([2, 4, 5, 6], through, [module], lambda given, result: prod(result) * 2 * 9, [0])


def deformable(random: Random) -> Case:
    parts = [M.DeformableConv2d(4, 6, 3, bias=False), weight(2, 18, 3, 4), weight(2, 9, 3, 4)]
    return Case([2, 4, 5, 6], lambda x, layer, *more: layer(x, *more), parts, lambda given, result: prod(result) * 36)


class Head(M.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = M.Conv2d(4, 4, 3, padding=1)
        self.second = M.Conv2d(4, 4, 1)

    def forward(self, x: Any) -> Any:
        return self.second(F.relu(self.first(x)) + x)


def shared_head(random: Random) -> Case:
    """One module at two sizes, as in a feature pyramid."""
    return Case(
        [1, 4, 8, 8],
        lambda x, head: (head(x), head(F.max_pool2d(x, (2, 2)))),
        [Head()],
        lambda given, result: prod(given) * 40 * 5 // 4,
    )


def pool(name: str, random: Random) -> Case:
    options = window(random, 2)
    arguments = [tuple(size + 1 for size in options["kernel_size"]), options["stride"], options["padding"]]
    arguments = arguments[: random.randint(1, 3)]
    if name[0].isupper():
        return Case([2, 4, 7, 8], through, [getattr(M, name)(*arguments)], free_axes=[0, 2, 3])
    return Case([2, 4, 7, 8], lambda x: getattr(F, name)(x, *arguments), free_axes=[0, 2, 3])


def plain_module(name: str, arguments: Sequence[Any], random: Random) -> Case:
    shape = [2, 4, 6] if name == "BatchNorm1d" else [2, 4, 5, 6]
    return Case(shape, through, [getattr(M, name)(*arguments)], free_axes=[0])


PLAIN_MODULES: dict[str, Sequence[Any]] = {
    **dict.fromkeys("ReLU LeakyReLU PReLU GELU SiLU Sigmoid Identity QuantStub DequantStub".split(), ()),
    **dict.fromkeys("BatchNorm1d BatchNorm2d SyncBatchNorm InstanceNorm".split(), (4,)),
    **dict.fromkeys("AdaptiveAvgPool2d AdaptiveMaxPool2d".split(), ((2, 3),)),
    "GroupNorm": (2, 4),
    "LayerNorm": (6,),
    "LocalResponseNorm": (3,),
    "Dropout": (0.5,),
    "Softmax": (1,),
    "Elemwise": ("relu",),
    "SlidingWindow": (2,),
}
PLANAR = "Conv2d ConvRelu2d ConvBn2d ConvBnRelu2d ConvTranspose2d ConvTransposeRelu2d ConvTransposeBn2d"

CASES: dict[str, DrawCase] = {
    **{name: partial(convolution, name, 2) for name in [*PLANAR.split(), "ConvTransposeBnRelu2d"]},
    "Conv1d": partial(convolution, "Conv1d", 1),
    **{name: partial(convolution, name, 3) for name in ["Conv3d", "ConvTranspose3d"]},
    **{
        name: partial(convolution_function, name, int(name[-2]))
        for name in "conv1d conv2d conv3d conv_transpose2d conv_transpose3d".split()
    },
    **{name: partial(linear, name) for name in "Linear LinearRelu LinearBn1d LinearBnRelu1d".split()},
    **{name: partial(pool, name) for name in "MaxPool2d AvgPool2d max_pool2d avg_pool2d".split()},
    **{name: partial(plain_module, name, arguments) for name, arguments in PLAIN_MODULES.items()},
    **{name: partial(cell, name) for name in ["LSTMCell", "RNNCell"]},
    "LSTM": partial(recurrent, "LSTM", 4),
    "RNN": partial(recurrent, "RNN", 1),
    "linear": lambda random: Case([3, 5], lambda x, w: F.linear(x, w), [weight(7, 5)], lambda x, y: prod(y) * 5, [0]),
    "at": lambda random: Case([3, 5], lambda x, w: x @ w, [weight(5, 7)], lambda x, y: prod(y) * 5, [0]),
    "dot": lambda random: Case([5], lambda x, w: F.dot(x, w), [weight(5)], lambda x, y: 5),
    "matmul": matmul,
    "batched_matmul": lambda random: Case([2, 3, 5], lambda x, w: x @ w, [weight(2, 5, 7)], lambda x, y: prod(y) * 5),
    "local_conv2d": lambda random: Case(
        [2, 4, 5, 6], lambda x, w: F.local_conv2d(x, w), [weight(2, 3, 4, 2, 3, 3, 3)], lambda x, y: prod(y) * 18
    ),
    "deformable_conv2d": lambda random: Case(
        [2, 4, 5, 6],
        lambda x, *more: F.deformable_conv2d(x, *more),
        [weight(6, 4, 3, 3), weight(2, 18, 3, 4), weight(2, 9, 3, 4)],
        lambda x, y: prod(y) * 36,
    ),
    "attention": attention,
    "local": local,
    "deformable": deformable,
    "shared_head": shared_head,
    "quantised": partial(optimised, "fuse_conv_bias_with_z", True),
}

DUMP_CASES: dict[str, DrawCase] = {
    **{
        f"float-{option}": partial(optimised, option, False)
        for option in "nchw44 nchw88 hwcd4 io16xc32 ioc16 nchw4".split()
    },
    **{
        f"quantised-{option}": partial(optimised, option, True)
        for option in "nchw44 nchw44_dot nchw4 nchw32 chwn4 hwcd4".split()
    },
}
