"""Judges the shapes and MACs of PaddlePaddle's two forms of program, saved with open sizes, by running them."""

from __future__ import annotations

from functools import partial
from math import prod
from pathlib import Path
from random import Random
from typing import Any, Callable

import numpy as np
import paddle
import paddle.nn.functional as F
from oracle import run_oracle
from paddle import nn, static
from trials import Observed, Trial

IMAGE, ROWS = [2, 4, 12, 9], [2, 5, 8]
# The input's shape, the layer, and its MACs from the shape of its first result.
Case = tuple[list[int], Callable[[Any], Any], Callable[[Any], int]]


def convolution(random: Random) -> Case:
    size, groups = random.randint(1, 3), random.choice([1, 2, 4])
    padding = random.choice([1, [1, 0], [0, 1, 2, 1], "SAME", "VALID"])
    layer = nn.Conv2D(4, 8, size, random.randint(1, 2), padding, groups=groups)
    return IMAGE, layer, lambda result: prod(result) * 4 // groups * size**2


def transposed(random: Random) -> Case:
    return IMAGE, nn.Conv2DTranspose(4, 6, 3, random.randint(1, 2), 1), lambda _: prod(IMAGE) * 6 * 9


def pool(random: Random) -> Case:
    layer = random.choice([nn.MaxPool2D, nn.AvgPool2D])(3, 2, random.randint(0, 1), ceil_mode=random.random() < 0.5)
    return IMAGE, layer, lambda _: 0


def free(shape: list[int], make: Callable[[], Any]) -> Callable[[Random], Case]:
    return lambda _: (shape, make(), lambda _: 0)


CASES: dict[str, Callable[[Random], Case]] = {
    "convolution": convolution,
    "transposed": transposed,
    "pool": pool,
    "linear": lambda _: (ROWS, nn.Sequential(nn.LayerNorm(8), nn.Linear(8, 3), nn.GELU()), lambda _: prod(ROWS) * 3),
    "scores": lambda _: (ROWS, lambda x: F.softmax(paddle.matmul(x, x, transpose_y=True)), lambda _: prod(ROWS) * 5),
    "norm": free(IMAGE, lambda: nn.Sequential(nn.BatchNorm2D(4), nn.Hardswish(), nn.Dropout())),
    "head": free(IMAGE, lambda: nn.Sequential(nn.AdaptiveAvgPool2D(1), nn.Flatten())),
    "resize": free(IMAGE, lambda: lambda x: (F.interpolate(x, scale_factor=2), F.interpolate(x, [5, 7]))),
    "axes": free(IMAGE, lambda: lambda x: (x.transpose([0, 2, 3, 1]).reshape([0, -1, 4]), x.unsqueeze(1))),
    "joins": free(IMAGE, lambda: lambda x: (paddle.concat([x, x * 2], 1), paddle.stack([x, x]), *x.split(2, 1))),
    "reductions": free(IMAGE, lambda: lambda x: (x.mean([2, 3]), x.sum(1, keepdim=True) + x, x[:, 1:3])),
}


def save_and_run(draw: Callable[[Random], Case], random: Random, prefix: str) -> tuple[Case, list[Any]]:
    paddle.enable_static()
    with static.program_guard(static.Program(), static.Program()):
        case = shape, layer, _ = draw(random)
        given = static.data("x", [None, shape[1], None, shape[3]] if len(shape) == 4 else [None, None, 8])
        if isinstance(layer, nn.Layer):
            layer.eval()
        results = paddle.utils.flatten(layer(given))
        executor = static.Executor()
        executor.run(static.default_startup_program())
        static.save_inference_model(prefix, [given], results, executor)
    program, _, outputs = static.load_inference_model(prefix, executor)
    return case, executor.run(program, feed={"x": np.ones(shape, np.float32)}, fetch_list=outputs)


def trial(draw: Callable[[Random], Case], random: Random, folder: Path) -> Trial:
    is_older = int(folder.name[-1]) % 2 == 1
    with paddle.pir_utils.OldIrGuard() if is_older else paddle.pir_utils.IrGuard():
        (shape, _, macs), results = save_and_run(draw, random, str(folder / "model"))
    observed: dict[str | int, Observed] = {i: Observed(each.dtype.name, each.shape) for i, each in enumerate(results)}
    path = folder / ("model.pdmodel" if is_older else "model.json")
    return Trial(path, observed, macs(results[0].shape), ["--input", "x=" + "x".join(map(str, shape))])


if __name__ == "__main__":
    run_oracle("PaddlePaddle", "paddle", {name: partial(trial, case) for name, case in CASES.items()}, rounds=6)
