"""Core ML runs only on Apple's systems, so the PyTorch modules that coremltools converts judge its shapes and MACs."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random

import coremltools as ct
import torch
from oracle import run_oracle
from torch_modules import CASES, prepared
from torch_runtime import DrawCase
from trials import Trial


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    module, inputs, observed, macs = prepared(draw, random)
    is_program = int(folder.name[-1]) % 2 == 1
    path = folder / ("model.mlpackage" if is_program else "model.mlmodel")
    ct.convert(
        torch.jit.trace(module, inputs),
        inputs=[ct.TensorType(shape=inputs[0].shape)],
        convert_to="mlprogram" if is_program else "neuralnetwork",
        skip_model_load=True,
    ).save(str(path))
    # The converter chooses its own dtypes.
    for result in observed.values():
        result.dtype = None
    return Trial(path, observed, macs)


if __name__ == "__main__":
    run_oracle("Core ML", "coreml", {name: partial(trial, case) for name, case in CASES.items()}, rounds=4)
