"""Judges the shapes and MACs of ExecuTorch programs, with and without XNNPACK, by running them in its runtime."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random

import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import to_edge_transform_and_lower
from executorch.runtime import Runtime
from oracle import run_oracle
from torch_modules import CASES, observed_in, prepared
from torch_runtime import DrawCase, warm_up
from trials import Trial


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    module, inputs, _, macs = prepared(draw, random)
    partitioners = [XnnpackPartitioner()] if int(folder.name[-1]) % 2 == 1 else []
    lowered = to_edge_transform_and_lower(torch.export.export(module, inputs), partitioner=partitioners)
    path = folder / "model.pte"
    path.write_bytes(lowered.to_executorch().buffer)
    results = Runtime.get().load_program(path).load_method("forward").execute(inputs)
    return Trial(path, observed_in(results), macs)


if __name__ == "__main__":
    warm_up()
    run_oracle("ExecuTorch", "executorch", {name: partial(trial, case) for name, case in CASES.items()}, rounds=2)
