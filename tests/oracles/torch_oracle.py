"""Judges the shapes and MACs of exported programs by running them, and by PyTorch's own counter."""

from __future__ import annotations

from functools import partial

import torch_layers
import torch_tensors
from oracle import run_oracle
from torch_runtime import trial, warm_up


def without_namespace(target: str) -> str:
    return target.split(".")[3] if target.startswith("torch.ops.") else target


if __name__ == "__main__":
    warm_up()
    cases = {**torch_layers.CASES, **torch_tensors.CASES}
    makers = {name: partial(trial, case) for name, case in cases.items()}
    run_oracle("torch.export", "pytorch", makers, rounds=2, name_in_rules=without_namespace)
