"""Judges the shapes and MACs of StableHLO, in its usual and its generic form, by running it in JAX."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Callable

import jax
import jax.numpy as jnp
import numpy as np
from oracle import run_oracle
from trials import Observed, Trial

IMAGE, ROWS = (2, 12, 9, 4), (2, 7, 8)
FILTERS = np.arange(144, dtype=np.float32).reshape(3, 2, 4, 6)
MATRIX = np.arange(40, dtype=np.float32).reshape(8, 5)
Case = tuple[tuple[int, ...], Callable[[Any], Any], int]


def convolve(x: Any) -> Any:
    return jax.lax.conv_general_dilated(x, FILTERS, (2, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))


CASES: dict[str, Case] = {
    "convolution": (IMAGE, lambda x: jax.nn.relu(convolve(x)), 2 * 6 * 9 * 6 * 24),
    "channels first": ((1, 2, 9, 9), lambda x: jax.lax.conv(x, FILTERS, (1, 1), "VALID"), 3 * 6 * 4 * 48),
    "dense": (ROWS, lambda x: jax.nn.softmax(jax.nn.gelu(x @ MATRIX)), 2 * 7 * 8 * 5),
    "scores": (ROWS, lambda x: jnp.einsum("bik,bjk->bij", x, x), 2 * 7 * 7 * 8),
    "pool": (IMAGE, lambda x: jax.lax.reduce_window(x, -np.inf, jax.lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID"), 0),
    "shapes": (IMAGE, lambda x: (x[:, 1:, ::2], x.T.reshape(4, -1), jnp.pad(x, 1), jnp.concatenate([x, x], 2)), 0),
    "choices": (ROWS, lambda x: (x > 0, jnp.where(x > 0, x, 0), x.argmax(1), jnp.sort(x), *jax.lax.top_k(x, 2)), 0),
    "picks": (ROWS, lambda x: (x[:, np.array([1, 3])], x.at[0].set(1), x.astype(jnp.bfloat16).sum(1)), 0),
    "loop": (ROWS, lambda x: jax.lax.fori_loop(0, 3, lambda i, y: y * i, x), 0),
    "branch": (ROWS, lambda x: jax.lax.cond(x.sum() > 0, jnp.sin, jnp.abs, x), 0),
}


def trial(case: Case, _: Random, folder: Path) -> Trial:
    shape, function, macs = case
    lowered = jax.jit(function).lower(jnp.ones(shape))
    form = int(folder.name[-1])
    module = lowered.compiler_ir("stablehlo")
    path = folder / "model.mlir"
    path.write_text(module.operation.get_asm(print_generic_op_form=form % 2 == 1, enable_debug_info=form > 1))
    results = jax.tree.leaves(lowered.compile()(jnp.ones(shape)))
    return Trial(path, {index: Observed(each.dtype.name, each.shape) for index, each in enumerate(results)}, macs)


if __name__ == "__main__":
    run_oracle("StableHLO", "mlir", {name: partial(trial, case) for name, case in CASES.items()}, rounds=4)
