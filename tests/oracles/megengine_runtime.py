"""Writes a case as a dump or as a traced module, and runs the written file in MegEngine."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Callable, Sequence

import megengine as mge
import megengine.module as M
import numpy as np
from megengine.core.tensor.megbrain_graph import load_graph
from megengine.jit import trace
from megengine.traced_module import trace_module
from megengine.utils.comp_graph_tools import GraphInference
from trials import Observed, Trial


@dataclass
class Case:
    """A function of one tensor. It gets `parts` as further arguments, which a traced module must own."""

    shape: Sequence[int]
    function: Callable[..., Any]
    parts: Sequence[Any] = ()
    # From the shapes of the input and of the first result.
    macs: Callable[[Sequence[int], Sequence[int]], int] = lambda given, result: 0
    # Those that may be another size when the file is run.
    free_axes: Sequence[int] = ()
    optimisations: dict[str, bool] = field(default_factory=dict)
    # Otherwise it needs other hardware, and MegEngine's own inference gives the shapes.
    runs: bool = True


DrawCase = Callable[[Random], Case]


class Network(M.Module):
    def __init__(self, case: Case) -> None:
        super().__init__()
        self.call = [case.function]
        self.count = len(case.parts)
        for index, part in enumerate(case.parts):
            setattr(self, f"part{index}", part)
        self.eval()

    def forward(self, x: Any) -> Any:
        results = self.call[0](x, *(getattr(self, f"part{index}") for index in range(self.count)))
        return tuple(results) if isinstance(results, (list, tuple)) else (results,)


def data(*shape: int) -> Any:
    return np.random.RandomState(1).uniform(-1, 1, shape).astype(np.float32)


def weight(*shape: int) -> Any:
    return mge.Parameter(data(*shape))


def shape_to_run(random: Random, case: Case) -> list[int]:
    grows = random.random() < 0.5
    return [size + random.randint(1, 5) * (grows and axis in case.free_axes) for axis, size in enumerate(case.shape)]


def trial_of(path: Path, case: Case, shape: Sequence[int], results: Sequence[Any]) -> Trial:
    observed: dict[str | int, Observed] = {
        index: Observed(np.dtype(result.dtype).name, result.shape) for index, result in enumerate(results)
    }
    options = [] if list(shape) == list(case.shape) else ["--input", "x=" + "x".join(map(str, shape))]
    # Weights that are laid out as GPU images are not decoded, and Netloupe says so.
    warnings = ["unsupported-data"] if "enable_hwcd4" in case.optimisations else []
    return Trial(path, observed, case.macs(shape, results[0].shape), options, warnings)


def dump_trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    case = draw(random)
    network = Network(case)
    traced = trace(lambda x: network(x), symbolic=True, capture_as_const=True)
    names = [f"y{index}" for index, _ in enumerate(traced(mge.tensor(data(*case.shape))))]
    path = folder / "model.mge"
    traced.dump(
        str(path),
        arg_names=["x"],
        output_names=names,
        dump_format=random.choice(["FBS", "FBS_V2"]),
        keep_var_name=random.choice([1, 2]),
        optimize_for_inference=bool(case.optimisations) or random.random() < 0.5,
        **case.optimisations,
    )
    shape = shape_to_run(random, case)
    if not case.runs:
        return trial_of(path, case, shape, load_graph(str(path)).output_vars_list)
    results = GraphInference(str(path)).run(data(*shape))
    return trial_of(path, case, shape, list(results.values()))


def traced_trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    case = draw(random)
    module = trace_module(Network(case), mge.tensor(data(*case.shape)))
    path = folder / "model.tm"
    mge.save(module.flatten() if random.random() < 0.3 else module, str(path))
    shape = shape_to_run(random, case)
    results = mge.load(str(path))(mge.tensor(data(*shape)))
    return trial_of(path, case, shape, [result.numpy() for result in results])
