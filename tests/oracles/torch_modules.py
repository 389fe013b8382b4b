"""Small PyTorch modules at fixed sizes, for the formats that PyTorch's models are saved in or converted to."""

from __future__ import annotations

from random import Random
from typing import Any, Callable

import torch
import torch.nn.functional as F
from torch import nn
from torch_runtime import Case, DrawCase, inputs_for, macs_of
from trials import Observed

IMAGE, ROWS = [2, 4, 12, 9], [2, 5, 8]


class Function(nn.Module):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: Any) -> Any:
        return self.function(x)


def window(random: Random, axes: int, *keys: str) -> dict[str, Any]:
    return {key: [random.randint(1, 2) for _ in range(axes)] for key in keys}


def convolution(name: str) -> DrawCase:
    def draw(random: Random) -> Case:
        axes = int(name[-2])
        settings = window(random, axes, "stride", "padding", *["dilation"] * ("Transpose" not in name))
        layer = getattr(nn, name)(4, 8, random.randint(2, 3), groups=random.choice([1, 1, 2, 4]), **settings)
        return Case(layer, [[1, 4, 11, 8, 7][: axes + 2]])

    return draw


def pool(name: str) -> DrawCase:
    return lambda random: Case(
        getattr(nn, name)(3, random.choice([None, 2]), random.randint(0, 1), ceil_mode=random.random() < 0.5), [IMAGE]
    )


def layer(shape: list[int], make: Callable[[], Any]) -> DrawCase:
    return lambda _: Case(make(), [shape])


def applied(shape: list[int], function: Callable[..., Any]) -> DrawCase:
    return lambda _: Case(Function(function), [shape])


def heads(x: Any) -> Any:
    queries, keys, values = (
        part.reshape(x.size(0), -1, 2, 2).transpose(1, 2) for part in x.repeat(1, 1, 3).chunk(3, -1)
    )
    return (queries @ keys.transpose(-1, -2)).softmax(-1) @ values


CASES: dict[str, DrawCase] = {
    **{f"{kind}{axes}d": convolution(f"{kind}{axes}d") for kind in ("Conv", "ConvTranspose") for axes in (1, 2, 3)},
    **{name: pool(name) for name in ("MaxPool2d", "AvgPool2d")},
    "same": layer(IMAGE, lambda: nn.Conv2d(4, 3, 3, padding="same")),
    "block": layer(IMAGE, lambda: nn.Sequential(nn.Conv2d(4, 6, 3), nn.BatchNorm2d(6), nn.ReLU6(), nn.PReLU(6))),
    "head": layer(IMAGE, lambda: nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(), nn.Linear(4, 3))),
    "rows": layer(ROWS, lambda: nn.Sequential(nn.LayerNorm(8), nn.Linear(8, 6), nn.GELU(), nn.Softmax(-1))),
    "norms": layer(IMAGE, lambda: nn.Sequential(nn.GroupNorm(2, 4), nn.InstanceNorm2d(4), nn.SiLU(), nn.Hardswish())),
    "upsample": lambda r: Case(nn.Upsample(scale_factor=2, mode=r.choice(["nearest", "bilinear"])), [IMAGE]),
    "resize": applied(IMAGE, lambda x: F.interpolate(x, (5, 7), mode="bilinear")),
    "shuffle": layer(IMAGE, lambda: nn.PixelShuffle(2)),
    "pads": applied(IMAGE, lambda x: (F.pad(x, (1, 2, 3, 0)), F.pad(x, (2, 1, 0, 1), "reflect"))),
    "heads": applied(ROWS, heads),
    "attention": applied([2, 3, 5, 8], lambda x: F.scaled_dot_product_attention(x, x + 1, x * 2)),
    "slices": applied(IMAGE, lambda x: (x[:, 1:, ::2, -3:], x[0, :, 2], x.narrow(2, 1, 4))),
    "cuts": applied(IMAGE, lambda x: (*x.split(5, 2), *x.split([1, 3], 1), *x.unbind(0))),
    "joins": applied(IMAGE, lambda x: (torch.cat([x, x + 1], 1), torch.stack([x, -x], -1))),
    "axes": applied(IMAGE, lambda x: (x.permute(0, 2, 3, 1).flatten(1, 2), x.unsqueeze(1).expand(-1, 3, -1, -1, -1))),
    "sizes": applied(IMAGE, lambda x: x.reshape(x.shape[0] * x.shape[1], -1).unflatten(1, (3, -1)).squeeze()),
    "reductions": applied(IMAGE, lambda x: (x.mean((2, 3)), x.sum(1, keepdim=True), x.amax(-1), x.argmax(1))),
    "arithmetic": applied(ROWS, lambda x: ((x / 2 - x[:, :1]) ** 2, x > 0.5, torch.where(x < 0.3, x, x.exp()))),
    "best": applied(ROWS, lambda x: x.topk(3)),
    "casts": applied(ROWS, lambda x: (x.to(torch.int32) + 1, x.int() / 2, x.int().sum(1), x.long() * 0.5)),
}


def prepared(draw: DrawCase, random: Random) -> tuple[Any, tuple[Any, ...], dict[str | int, Observed], int]:
    """The module, its inputs, what it gives, and its MACs."""
    case = draw(random)
    module = case.function.eval() if isinstance(case.function, nn.Module) else Function(case.function)
    inputs = inputs_for(case, {})
    return module, inputs, observed_in(torch.utils._pytree.tree_leaves(module(*inputs))), macs_of(module, inputs)


def observed_in(results: list[Any]) -> dict[str | int, Observed]:
    return {
        index: Observed(str(result.dtype).removeprefix("torch."), list(result.shape))
        for index, result in enumerate(results)
    }
