"""PyTorch's operators with products, and those that run graphs."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

import torch
import torch.nn.functional as F
from torch import nn
from torch.nn.attention.flex_attention import flex_attention
from torch_runtime import Case, DrawCase, L, N
from torchao.quantization import Int8WeightOnlyConfig, quantize_

aten = torch.ops.aten


def convolution(name: str, random: Random) -> Case:
    axes = int(name[-2])
    window = {key: [random.randint(1, 2) for _ in range(axes)] for key in ("stride", "padding", "dilation")}
    layer = getattr(nn, name)(4, 6, random.randint(2, 3), groups=random.randint(1, 2), **window)
    return Case(layer, [[N, 4, L, *[7] * (axes - 1)]])


def convolutions_and_resizes(random: Random) -> Case:
    """Its sizes are nested expressions."""
    layers = [
        nn.Conv2d(2, 3, 3, 2, 1),
        nn.MaxPool2d(2, ceil_mode=True),
        nn.Upsample(scale_factor=random.choice([2, 1.5])),
        nn.Conv2d(3, 2, 3, padding="same"),
    ]
    return Case(nn.Sequential(*layers), [[1, 2, N, L]])


def attention(shapes: list[list[Any]], **options: Any) -> DrawCase:
    return lambda random: Case(partial(F.scaled_dot_product_attention, **options), shapes)


def with_cache(random: Random) -> Case:
    def attend(query: Any, past: Any) -> Any:
        keys = torch.cat([past, query], 2)
        return F.scaled_dot_product_attention(query, keys, keys)

    return Case(attend, [[1, 2, N, 8], [1, 2, L, 8]])


def recurrent(name: str, random: Random, **options: Any) -> Case:
    layer = getattr(nn, name)(5, 6, random.randint(1, 2), bidirectional=random.random() < 0.5, **options)
    return Case(layer, [[2, 3, 5]])


def bilinear(random: Random) -> Case:
    layer = nn.Bilinear(3, 4, 5)

    def two_products(left: Any, right: Any) -> Any:
        return (left @ layer.weight).transpose(0, 1) @ right[:, :, None]

    return Case(layer, [[N, 3], [N, 4]], two_products)


def quantised(random: Random) -> Case:
    layer = nn.Linear(32, 8)
    quantize_(layer, Int8WeightOnlyConfig())
    return Case(layer, [[N, 32]], nn.Linear(32, 8))


def without_gradients(a: Any, b: Any) -> Any:
    with torch.no_grad():
        product = a @ b
    with torch.autocast("cpu", enabled=False):
        return product, product @ b


def branches(a: Any, b: Any) -> Any:
    return torch.cond(a.sum() > 0, lambda a, b: a @ b @ b, lambda a, b: a @ b, (a, b))


def mapped(a: Any, b: Any) -> Any:
    return torch._higher_order_ops.map(lambda row, b: row @ b, a, b)


def scanned(rows: Any, b: Any) -> Any:
    return torch._higher_order_ops.scan(lambda state, row: (state @ b + row, state.clone()), rows[0].clone(), rows)


def native_attention(x: Any, projections: Any) -> Any:
    return torch._native_multi_head_attention(
        x, x, x, 8, 2, projections, projections[:, 0], projections[:8], projections[0], need_weights=False
    )[0]


def rows(*tensors: Any) -> Any:
    """The product of the last two, where the very last is a vector."""
    return tensors[-2].reshape(-1, len(tensors[-1])) @ tensors[-1][:, None]


MATRICES: list[list[int | str]] = [[N, 5], [5, L]]
BATCHES: list[list[int | str]] = [[3, N, 5], [3, 5, L]]
FIXED: dict[str, Case] = {
    "linear": Case(nn.Linear(5, 7), [[N, L, 5]]),
    "matmul": Case(torch.matmul, [[2, 1, N, 5], [3, 5, L]]),
    "linalg_matmul": Case(torch.linalg.matmul, MATRICES),
    "mm": Case(torch.mm, MATRICES),
    "bmm": Case(torch.bmm, BATCHES),
    "addmm": Case(torch.addmm, [[1], *MATRICES]),
    "baddbmm": Case(torch.baddbmm, [[1], *BATCHES]),
    "addbmm": Case(torch.addbmm, [[1], *BATCHES], torch.baddbmm),
    "inner": Case(torch.inner, [[2, N, 5], [L, 5]]),
    "tensordot": Case(partial(torch.tensordot, dims=([1, -1], [2, 0])), [[N, 3, 5], [5, L, 3]]),
    "einsum": Case(partial(torch.einsum, "bik,bkj->bij"), BATCHES),
    "int_mm": Case(lambda a, b: torch._int_mm(a.to(torch.int8), b.to(torch.int8)), [[N, 8], [8, 8]], torch.mm),
    "int8pack": Case(
        lambda a, b: aten._weight_int8pack_mm(a, b.to(torch.int8), b[:, 0].clone()), [[N, 16], [8, 16]], F.linear
    ),
    "conv_tbc": Case(
        torch.conv_tbc, [[6, 2, 4], [3, 4, 5], [5]], lambda x, w, b: F.conv1d(x.permute(1, 2, 0), w.permute(2, 1, 0))
    ),
    "transformer": Case(nn.TransformerEncoderLayer(8, 2, 16, dropout=0.0), [[L, 2, 8]]),
    "native_attention": Case(
        native_attention, [[2, 5, 8], [24, 8]], lambda x, w: nn.MultiheadAttention(8, 2, batch_first=True)(x, x, x)
    ),
    "without_gradients": Case(without_gradients, [[N, 5], [5, 5]]),
    "cond": Case(branches, [[N, 5], [5, 5]], lambda a, b: a @ b @ b),
    "scan": Case(scanned, [[3, 2, 5], [5, 5]], torch.matmul),
    "flex_attention": Case(flex_attention, [[1, 2, 5, 16]] * 3, F.scaled_dot_product_attention),
    "flash_attention": Case(
        aten._scaled_dot_product_flash_attention_for_cpu, [[1, 2, 5, 8]] * 3, F.scaled_dot_product_attention
    ),
    "_convolution": Case(
        lambda x, w: torch._convolution(x, w, None, [2], [0], [1], True, [0], 1, False, False, False, False),
        [[2, 4, 9], [4, 3, 2]],
    ),
    "weight_norm": Case(nn.utils.parametrizations.weight_norm(nn.Conv1d(4, 6, 3)), [[N, 4, L]]),
    "map": Case(mapped, [[3, N, 5], [5, 7]], torch.matmul),
}
# Decomposing turns these into elementwise products and a sum, which have no MACs.
VECTOR_PRODUCTS: dict[str, Case] = {
    "dot": Case(torch.dot, [[N], [N]], rows),
    "vdot": Case(torch.vdot, [[N], [N]], rows),
    "mv": Case(torch.mv, [[L, N], [N]], rows),
    "addmv": Case(torch.addmv, [[1], [L, N], [N]], rows),
    "vecdot": Case(torch.linalg.vecdot, [[L, N], [N]], rows),
}
for case in VECTOR_PRODUCTS.values():
    case.may_decompose = False


def fixed(case: Case) -> DrawCase:
    return lambda random: case


CASES: dict[str, DrawCase] = {
    **{name: fixed(case) for name, case in {**FIXED, **VECTOR_PRODUCTS}.items()},
    **{f"{kind}{n}d": partial(convolution, f"{kind}{n}d") for kind in ("Conv", "ConvTranspose") for n in (1, 2, 3)},
    **{name: partial(recurrent, name) for name in ("LSTM", "GRU", "RNN")},
    **{name: fixed(Case(getattr(nn, name)(5, 6), [[N, 5]])) for name in ("LSTMCell", "GRUCell", "RNNCell")},
    "relu_RNN": partial(recurrent, "RNN", nonlinearity="relu"),
    "relu_RNNCell": fixed(Case(nn.RNNCell(5, 6, nonlinearity="relu"), [[N, 5]])),
    "projected_LSTM": partial(recurrent, "LSTM", proj_size=4),
    "attention": attention([[2, 3, N, 8], [2, 3, L, 8], [2, 3, L, 4]]),
    "attention_without_heads": attention([[2, N, 8], [2, L, 8], [2, L, 8]]),
    "attention_of_matrices": attention([[N, 8], [L, 8], [L, 4]]),
    "grouped_attention": attention([[2, 6, N, 8], [2, 2, L, 8], [2, 2, L, 8]], enable_gqa=True),
    "broadcast_attention": attention([[2, 1, 1, N, 8], [4, 3, L, 8], [4, 3, L, 8]]),
    "cache": with_cache,
    "resizes": convolutions_and_resizes,
    "bilinear": bilinear,
    "torchao": quantised,
}
