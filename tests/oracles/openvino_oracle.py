"""Judges the shapes and MACs of OpenVINO models, with fixed and with open sizes, by running them."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random

import openvino as ov
from oracle import run_oracle
from torch_modules import CASES, prepared
from torch_runtime import DrawCase
from trials import Observed, Trial


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    module, inputs, _, macs = prepared(draw, random)
    is_open = int(folder.name[-1]) % 2 == 1
    model = ov.convert_model(module, example_input=inputs, input=None if is_open else list(inputs[0].shape))
    path = folder / "model.xml"
    ov.save_model(model, path)
    results = ov.compile_model(path, "CPU")(inputs[0].numpy()).to_tuple()
    observed: dict[str | int, Observed] = {i: Observed(each.dtype.name, each.shape) for i, each in enumerate(results)}
    return Trial(path, observed, macs, ["--input", "@0=" + "x".join(map(str, inputs[0].shape))])


if __name__ == "__main__":
    run_oracle("OpenVINO", "openvino", {name: partial(trial, case) for name, case in CASES.items()}, rounds=4)
