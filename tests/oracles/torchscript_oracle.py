"""Judges the shapes and MACs of TorchScript modules, traced and scripted, by loading and running them."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random

import torch
from oracle import run_oracle
from torch_modules import CASES, Function, observed_in, prepared
from torch_runtime import DrawCase
from trials import Trial


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    module, inputs, _, macs = prepared(draw, random)
    is_scripted = int(folder.name[-1]) % 2 == 1 and not isinstance(module, Function)
    path = folder / "model.pt"
    (torch.jit.script(module) if is_scripted else torch.jit.trace(module, inputs)).save(str(path))
    loaded = torch.jit.load(path)
    results = torch.utils._pytree.tree_leaves(loaded(*inputs))
    name = loaded.forward.schema.arguments[1].name
    observed = observed_in(results)
    # The file has no dtype for its input, so only those that the code states can be known.
    for result in observed.values():
        result.dtype = None if result.dtype == "float32" else result.dtype
    return Trial(path, observed, macs, ["--input", f"{name}=" + "x".join(map(str, inputs[0].shape))])


if __name__ == "__main__":
    run_oracle(
        "TorchScript",
        "pytorch",
        {name: partial(trial, case) for name, case in CASES.items()},
        rounds=4,
        name_in_rules=lambda name: name.split("::")[-1],
    )
