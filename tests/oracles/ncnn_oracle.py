"""Judges the shapes and MACs of what PNNX converts by running it in ncnn, and those of PNNX's own form by PyTorch."""

from __future__ import annotations

import subprocess
from functools import partial
from pathlib import Path
from random import Random

import ncnn
import numpy as np
import pnnx
import torch
from oracle import run_oracle
from torch_modules import CASES, Function, observed_in
from torch_runtime import DrawCase, macs_of
from trials import Observed, Trial


def trial(draw: DrawCase, random: Random, folder: Path) -> Trial:
    case = draw(random)
    module = case.function.eval() if isinstance(case.function, torch.nn.Module) else Function(case.function)
    # ncnn has no batch.
    given = torch.rand(1, *case.shapes[0][1:])
    torch.jit.trace(module, given).save("model.pt")
    converter = Path(pnnx.__file__).parent / "pnnx"
    subprocess.run([converter, "model.pt", f"inputshape={list(given.shape)}".replace(" ", "")], check=True)
    macs = macs_of(module, [given])
    if int(folder.name[-1]) % 2 == 1:
        results = torch.utils._pytree.tree_leaves(module(given))
        return Trial(folder / "model.pnnx.param", observed_in(results) if len(results) == 1 else {}, macs)
    with ncnn.Net() as net:
        if net.load_param("model.ncnn.param") or net.load_model("model.ncnn.bin"):
            raise RuntimeError("ncnn lacks a layer")
        observed: dict[str | int, Observed] = {}
        for blob in net.blobs():
            with net.create_extractor() as extractor:
                extractor.input("in0", ncnn.Mat(given[0].numpy()).clone())
                status, result = extractor.extract(blob.name)
                if status:
                    raise RuntimeError("ncnn cannot run it")
                observed[blob.name] = Observed(None, np.array(result).shape)
    return Trial(folder / "model.ncnn.param", observed, macs, ["--input", "in0=" + "x".join(map(str, given.shape[1:]))])


if __name__ == "__main__":
    run_oracle("ncnn", "ncnn", {name: partial(trial, case) for name, case in CASES.items()}, rounds=4)
