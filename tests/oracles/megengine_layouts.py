"""Convolutions and pools in every layout. Most run only on a GPU, so MegEngine's own inference gives the shapes."""

from __future__ import annotations

from math import prod
from pathlib import Path
from random import Random

import numpy as np
from megengine.core.ops import builtin
from megengine.core.tensor import dtype
from megengine.core.tensor import megbrain_graph as graphs
from trials import Observed, Trial

# The input's shape, and those of a filter of 2 by 3 without and with groups. Each gives 64 channels.
LAYOUTS = {
    "NHWC": ([2, 7, 9, 32], [64, 2, 3, 32], [2, 32, 2, 3, 16]),
    "NCHW4": ([2, 8, 7, 9, 4], [64, 8, 2, 3, 4], [2, 32, 4, 2, 3, 4]),
    "NCHW8": ([2, 4, 7, 9, 8], [64, 4, 2, 3, 8], [2, 32, 2, 2, 3, 8]),
    "NCHW32": ([2, 1, 7, 9, 32], [64, 1, 2, 3, 32], None),
    "NCHW44": ([2, 8, 7, 9, 4], [16, 8, 2, 3, 4, 4], [2, 8, 4, 2, 3, 4, 4]),
    "NCHW44_DOT": ([2, 8, 7, 9, 4], [16, 8, 2, 3, 4, 4], [2, 8, 4, 2, 3, 4, 4]),
    "NCHW88": ([2, 4, 7, 9, 8], [8, 4, 2, 3, 8, 8], [2, 4, 2, 2, 3, 8, 8]),
    "CHWN4": ([8, 7, 9, 2, 4], [8, 2, 3, 64, 4], [2, 4, 2, 3, 32, 4]),
    "NCHW64": ([2, 1, 7, 9, 64], [64, 1, 2, 3, 64], None),
    "NCHW4_NCHW": ([2, 8, 7, 9, 4], [64, 8, 2, 3, 4], None),
    "NCHW4_NHWC": ([2, 8, 7, 9, 4], [64, 8, 2, 3, 4], None),
    "NCHW4_NCHW32": ([2, 8, 7, 9, 4], [64, 8, 2, 3, 4], None),
    "NCHW32_NCHW4": ([2, 1, 7, 9, 32], [64, 1, 2, 3, 32], None),
}
POOLED_LAYOUTS = {"NHWC", "NCHW4", "NCHW32", "NCHW64", "NCHW44", "NCHW88", "CHWN4"}


def layout_trial(layout: str, random: Random, folder: Path) -> Trial:
    shape, dense, grouped = LAYOUTS[layout]
    filters = random.choice([dense, grouped or dense])
    window = {"stride_h": random.randint(1, 2), "stride_w": random.randint(1, 3), "pad_h": random.randint(0, 1)}
    kind = random.choice([np.float32, np.int8, dtype.qint8(0.1)])
    graph = graphs.Graph()
    x = graph.make_h2d(dtype=kind, device="cpux", shape=tuple(shape), name="x")
    weights = graph.make_const(np.zeros(filters, kind), dtype=kind, device="cpux")
    convolution = builtin.Convolution(format=layout, sparse="dense" if filters is dense else "group", **window)
    results = [graphs.apply_normal_varnode(convolution, x, weights)[0]]
    if layout in POOLED_LAYOUTS:
        pool = builtin.Pooling(format=layout, window_h=2, window_w=3, **window)
        results.append(graphs.apply_normal_varnode(pool, x)[0])
    path = folder / "model.mge"
    path.write_bytes(graphs.dump_graph(results, dump_format=random.choice(["FBS", "FBS_V2"]))[0])
    observed: dict[str | int, Observed] = {
        index: Observed(np.dtype(result.dtype).name, result.shape) for index, result in enumerate(results)
    }
    channels = prod(shape) // (2 * 7 * 9)
    return Trial(path, observed, prod(results[0].shape) * 2 * 3 * channels // (1 if filters is dense else 2))
