"""PyTorch's operators without products, several to a program, and the expressions that their sizes become."""

from __future__ import annotations

from typing import Any, Callable

import torch
import torch.nn.functional as F
from torch_layers import fixed
from torch_runtime import Case, DrawCase, L, N

UNARY = """angle count_nonzero diff erfc erfinv exp2 frac isneginf isposinf lgamma log10 log2 logit median nan_to_num
    nansum sgn signbit sinc trunc std var std_mean var_mean aminmax diag_embed diagonal empty_like rot90 real"""
BINARY = "copysign fmax fmin hypot logaddexp xlogy isclose isin complex polar"

FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "unary": lambda x: [getattr(torch, name)(x) for name in UNARY.split()],
    "binary": lambda x: [getattr(torch, name)(x, x + 1) for name in BINARY.split()],
    "scaled": lambda x: [
        *(getattr(torch, name)(x, x, alpha=2) for name in ("add", "sub", "subtract", "rsub")),
        *(getattr(torch, name)(x, x, rounding_mode="trunc") for name in ("div", "divide")),
        *(getattr(torch, name)(x, x, x) for name in ("addcdiv", "addcmul", "lerp")),
    ],
    "thresholds": lambda x: [F.hardshrink(x), F.softshrink(x), F.threshold(x, 0.5, 0)],
    "along_axes": lambda x: [
        *(getattr(torch, name)(x, 1) for name in ("cummax", "cummin", "logcumsumexp")),
        torch.linalg.vector_norm(x, 3, 1),
        torch.roll(x, 1, 0),
        torch.bucketize(x, x[0]),
        torch.searchsorted(x, x),
    ],
    "arrangements": lambda x: [
        torch.hstack([x, x]),
        torch.vstack([x, x]),
        torch.outer(x[0], x[:, 0]),
        torch.meshgrid(x[0], x[:, 0], indexing="ij"),
        x.repeat_interleave(3, 0),
        x.unfold(1, 3, 2),
        x.new_empty(x.shape[1], 2),
        torch.empty(x.shape[0]),
        torch.eye(x.shape[0]),
        torch.diag(x[0]),
        F.unfold(x[None, None], 2, stride=2),
    ],
    "signals": lambda x: [
        torch.hann_window(8),
        torch.hamming_window(8),
        torch.view_as_real(torch.fft.fft(x)),
        torch.view_as_complex(x[:, :2].clone()),
        torch.fft.rfft(x).imag,
    ],
    "views": lambda x: [
        x.as_strided((2, 3), (3, 1)),
        F.channel_shuffle(x[None, :4], 2),
        F.fold(x[None, :4, :9], (4, 4), 2),
        F.embedding_bag(x.long(), x),
    ],
    "sizes": lambda x: [
        x.flatten(),
        torch.cat([x.flatten(), x[0]]),
        x[1::3, :-2],
        x[:20],
        F.pad(x, (0, -x.shape[1] % 4)),
        x.new_zeros(torch.sym_max(x.shape[0], x.shape[1]), torch.sym_min(x.shape[0], 15), x.shape[0] ** 2),
        F.avg_pool1d(x, 3, 2, ceil_mode=True),
        F.interpolate(x[None], scale_factor=0.5),
        torch.arange(0, x.shape[0], 3),
    ],
    "data_dependent": lambda x: [torch.nonzero(x > 0.5), x[x > 0.5]],
}

CASES: dict[str, DrawCase] = {name: fixed(Case(function, [[N, L]])) for name, function in FUNCTIONS.items()}
