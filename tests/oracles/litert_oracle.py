"""Judges the shapes and MACs of TensorFlow Lite models by LiteRT's interpreter."""

from __future__ import annotations

from functools import partial

import litert_layers
import litert_tensors
from litert_runtime import trial
from oracle import run_oracle

if __name__ == "__main__":
    cases = {**litert_layers.CASES, **litert_tensors.CASES}
    run_oracle("LiteRT", "tflite", {name: partial(trial, name, case) for name, case in cases.items()}, rounds=8)
