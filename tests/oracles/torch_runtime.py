"""Exports a case with torch.export, and runs the program at other sizes than it was exported with."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Callable, Sequence

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode
from trials import Observed, Trial

# These stand for sizes that are left open.
N, L = "n", "l"


@dataclass
class Case:
    function: Callable[..., Any]
    shapes: Sequence[Sequence[int | str]]
    # The same work in operators that PyTorch's counter knows, where it would miss that of `function`.
    counted_as: Callable[..., Any] | None = None
    may_decompose: bool = True


DrawCase = Callable[[Random], Case]


class Network(torch.nn.Module):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: Any) -> Any:
        return self.function(*inputs)


def inputs_for(case: Case, sizes: dict[str, int]) -> tuple[Any, ...]:
    return tuple(torch.rand([sizes[s] if isinstance(s, str) else s for s in shape]) for shape in case.shapes)


def macs_of(function: Callable[..., Any], inputs: Sequence[Any]) -> int:
    # The counter does not see into fused kernels.
    torch.backends.mkldnn.enabled = False
    with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
        function(*inputs)
    return int(counter.get_total_flops()) // 2


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    case = draw(random)
    sizes = {N: random.randint(9, 12), L: random.randint(13, 16)}
    open_axes = tuple(
        {axis: torch.export.Dim.AUTO for axis, size in enumerate(shape) if size in sizes} for shape in case.shapes
    )
    program = torch.export.export(Network(case.function).eval(), inputs_for(case, sizes), dynamic_shapes=(open_axes,))
    # Every other round, so that each case has both forms.
    if case.may_decompose and int(folder.name[-1]) % 2 == 1:
        program = program.run_decompositions()
    path = folder / "model.pt2"
    torch.export.save(program, path)
    inputs = inputs_for(case, {name: size + random.randint(1, 9) for name, size in sizes.items()})
    results = torch.utils._pytree.tree_leaves(program.module()(*inputs))
    options = []
    for name, given in zip(program.graph_signature.user_inputs, inputs):
        options += ["--input", f"{name}=" + "x".join(map(str, given.shape))]
    observed: dict[str | int, Observed] = {
        str(name): Observed(str(result.dtype).removeprefix("torch."), list(result.shape))
        for name, result in zip(program.graph_signature.user_outputs, results)
    }
    return Trial(path, observed, macs_of(case.counted_as or case.function, inputs), options)


def warm_up() -> None:
    """The first export imports for many seconds, which each forked trial would repeat."""
    with tempfile.TemporaryDirectory(suffix="1") as folder:
        trial(lambda random: Case(torch.nn.Linear(2, 2), [[N, 2]]), Random(0), Path(folder))
