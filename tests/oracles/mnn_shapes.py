"""Compares the inferred shapes of the given MNN files with those that MNN's runtime computes."""

from __future__ import annotations

import multiprocessing
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import MNN
from program import conclude, info, verdict


def runtime_shapes(path: Path, sizes: dict[str, list[int]]) -> dict[str, list[int]]:
    variables = MNN.expr.load_as_dict(str(path))
    for name, shape in sizes.items():
        variables[name].resize(shape)
    shapes = {}
    for name, variable in variables.items():
        try:
            shapes[name] = list(variable.shape)
        except (RuntimeError, TypeError):
            continue
    return shapes


def main() -> None:
    verdicts: Counter[str] = Counter()
    for path in map(Path, sys.argv[1:]):
        graph = info(path)["graphs"][0]
        inputs = [graph["values"][index] for index in graph.get("inputs", [])]
        sizes = {
            value["name"]: [size or (1 if axis == 0 else 64) for axis, size in enumerate(value["shape"])]
            for value in inputs
            if value.get("shape")
        }
        options = [f"--input={name}={'x'.join(map(str, shape))}" for name, shape in sizes.items()]
        values = info(path, *options)["graphs"][0]["values"]
        # The runtime crashes on some files.
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            job = pool.submit(runtime_shapes, path, sizes)
            shapes = {} if job.exception() else job.result()
        counts: Counter[str] = Counter()
        for value in {value.get("name"): value for value in values if not value.get("constant")}.values():
            actual = shapes.get(value.get("name"))
            judged = "not run" if actual is None else verdict(value.get("shape"), actual)
            counts[judged] += 1
            if judged == "wrong":
                print("wrong", value, actual)
        print(path.name, dict(counts))
        verdicts += counts
    conclude(verdicts)


main()
