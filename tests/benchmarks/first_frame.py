"""Measures the time from starting Netloupe to the first complete frame of its window."""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

MODELS = ("light_resnet50", "bert12-trace", "llama32-dynamo", "llama32-trace", "llama80-trace")


def seconds_to_first_frame(program: Path, model: Path) -> float:
    start = time.perf_counter()
    with subprocess.Popen([program, "--groups", "none", "--report-first-frame", model], stdout=subprocess.PIPE) as run:
        line = run.stdout.readline() if run.stdout else b""
        seconds = time.perf_counter() - start
    if not line.startswith(b"first frame"):
        sys.exit(f"{model} was not drawn")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    models = [options.build / "share/netloupe/sample.onnx"]
    models += [path for name in MODELS for path in options.folder.rglob(f"{name}.onnx")]
    medians = [
        statistics.median(seconds_to_first_frame(options.build / "bin/netloupe", model) for _ in range(options.runs))
        for model in models
    ]
    print("| Model | Median, s | Times the sample's |\n| --- | --- | --- |")
    for model, median in zip(models, medians):
        print(f"| {model.stem} | {median:.3f} | {median / medians[0]:.1f} |")


if __name__ == "__main__":
    main()
