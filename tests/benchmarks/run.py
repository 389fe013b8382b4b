"""Prints the tables of docs/performance.md, for the models that it finds under a folder."""

from __future__ import annotations

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

import contenders
import made_models
from contenders import Result

COMPARED = "light_resnet50 nasnet bert12-trace llama32-dynamo t5_12-trace swin-trace llama32-trace llama80-trace"
ALONE = "chain100k fanin5000 islands2000 random3000"


def median_of(measure: Callable[[], Result], runs: int, seconds_allowed: float) -> Result:
    """Repeats only while there is time for another run."""
    results = [measure()]
    while len(results) < runs and not results[-1].failure and (len(results) + 1) * results[0].seconds < seconds_allowed:
        results.append(measure())
    return sorted(results, key=lambda result: result.seconds)[len(results) // 2]


def cell(result: Result) -> str:
    memory = f", {result.megabytes:.0f} MB" if result.megabytes else ""
    return f"{result.failure} at {result.seconds:.0f} s" if result.failure else f"{result.seconds:.3g} s{memory}"


def report_layers(program: Path, models: list[Path]) -> None:
    """The two levels take turns, so that a slow minute of the machine falls on both."""
    print("\n| Model | As operators | As layers | Ratio |\n| --- | --- | --- | --- |")
    for model in models:
        runs = [
            [contenders.netloupe(program, model, f"--detail {level}").seconds for level in ("operators", "layers")]
            for _ in range(11)
        ]
        operators, layers = (statistics.median(times) for times in zip(*runs))
        print(f"| {model.stem} | {operators:.3g} s | {layers:.3g} s | {layers / operators:.2f} |", flush=True)


def report_comparing(program: Path, models: list[Path]) -> None:
    """A model against itself, which pairs every layer and reads every weight."""

    def seconds(*words: object) -> float:
        start = time.perf_counter()
        subprocess.run([program, *map(str, words), "--json"], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    print("\n| Model | `info --json` | `diff --json` | Ratio |\n| --- | --- | --- | --- |")
    for model in models:
        runs = [(seconds("info", model), seconds("diff", model, model)) for _ in range(5)]
        info, diff = (statistics.median(times) for times in zip(*runs))
        print(f"| {model.stem} | {info:.3g} s | {diff:.3g} s | {diff / info:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--alone", action="store_true", help="leave out Netron and dot, which take minutes")
    options = parser.parse_args()
    program = options.build / "bin/netloupe"

    def find(names: str) -> list[Path]:
        return [
            path
            for name in names.split()
            for kind in ("onnx", "mnn")
            for path in options.folder.rglob(f"{name}.{kind}")
        ]

    with tempfile.TemporaryDirectory() as name, contenders.netron_server() as address:
        folder = Path(name)

        def report(model: Path, compare: bool) -> None:
            ours = median_of(lambda: contenders.netloupe(program, model), 7, 60)
            others = ["", "", ""]
            if compare and not options.alone:
                netron = median_of(lambda: contenders.netron_in_chromium(address, model, 90), 3, 20)
                dot = median_of(lambda: contenders.plain_dot(program, model, folder, 10), 3, 4)
                others = [cell(netron), "" if netron.failure else f"{netron.seconds / ours.seconds:.0f}×", cell(dot)]
            print(f"| {model.stem} | {cell(ours)} | {' | '.join(others)} |", flush=True)

        print("| Model | Netloupe | Netron | Netloupe is faster | `dot` alone |\n| --- | --- | --- | --- | --- |")
        for model in [*find(COMPARED), made_models.write_layers(folder / "1.7 GB inline.onnx", 1458, "inline")]:
            report(model, compare=True)
        made = [made_models.write_chain(folder / f"chain of {nodes}.onnx", nodes) for nodes in (10_000, 100_000)]
        made += [
            made_models.write_layers(folder / f"20 GB {place}.onnx", 5000, place) for place in ("external", "absent")
        ]
        made += [
            made_models.write_safetensors(folder / "20 GB safetensors"),
            made_models.write_gguf(folder / "20 GB GGUF"),
        ]
        for model in find(ALONE) + made:
            report(model, compare=False)

    report_layers(program, find("llama32-dynamo swin-trace llama80-trace chain100k"))
    report_comparing(program, find("llama80-trace chain100k"))

    print("\n| Work | Median, ms | 95th percentile | Longest |\n| --- | --- | --- | --- |", flush=True)
    for model in find("llama80-trace chain100k fanin5000 islands2000 random3000"):
        subprocess.run([options.build / "bin/interaction_benchmark", model], check=True)


if __name__ == "__main__":
    main()
