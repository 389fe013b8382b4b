"""How the time of each kind of work grows with each kind of graph."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import commands
from commands import Result

SIZES = [10_000, 100_000, 1_000_000]
KINDS = {kind: SIZES for kind in "llm moe dense unet lstm train funcs ifs scopes chain ckpt longn".split()}
# Its names are as long as it is deep, so its file grows with the square: by a factor of ten for each of these.
KINDS["deep"] = [3162, 10_000, 31_623]


@dataclass
class Generator:
    """Runs a program that writes large graphs, as `PROGRAM KIND NODES OUT`."""

    program: Path
    folder: Path

    def make(self, kind: str, size: int) -> Path:
        path = self.folder / f"{kind}{size}.{'safetensors' if kind == 'ckpt' else 'onnx'}"
        if not path.exists():
            subprocess.run([sys.executable, self.program, kind, str(size), path], check=True)
        return path


def report_large(program: Path, generator: Generator, earlier: Path | None) -> None:
    small, large = (generator.make("llm", size) for size in SIZES[1:])
    works = {
        "first picture of llm 100,000": lambda: commands.first_frame(program, small),
        "first picture of llm 1,000,000": lambda: commands.first_frame(program, large),
        "`info --json` of it": lambda: commands.run(program, "info", "--json", large),
        "`export` of it as SVG": lambda: commands.run(program, "export", large, "-o", large.with_name("picture.svg")),
        "first picture as operators": lambda: commands.first_frame(program, large, "--detail operators"),
        "the same without groups": lambda: commands.first_frame(program, large, "--detail operators --groups none"),
    }
    if earlier:
        works["first picture by the earlier program"] = lambda: commands.first_frame(earlier, large)
    results = commands.in_turns(list(works.values()), 3)
    commands.print_head("Work", "Takes", "Time, to the first picture's", "Memory, likewise")
    for work, result in zip(works, results):
        commands.print_row(
            work, result, commands.ratio(result, results[1]), f"{result.megabytes / results[1].megabytes:.2f}"
        )


def report_nested(program: Path, models: list[Path]) -> None:
    commands.print_head("Model", "Flat", "`--groups 2`", "Ratio", "Pieces in plain rows")
    for model in models:
        for detail in ("operators", "layers"):
            views = [f"--detail {detail} --groups {groups}" for groups in ("none", 2)]
            flat, nested = commands.in_turns([partial(commands.first_frame, program, model, view) for view in views], 7)
            with tempfile.NamedTemporaryFile(suffix=".json") as geometry:
                subprocess.run([program, "export", model, *views[1].split(), "-o", geometry.name], check=True)
                plain = json.loads(Path(geometry.name).read_text())["fallback_pieces"]
            commands.print_row(f"{model.stem} as {detail}", flat, nested, commands.ratio(nested, flat), plain)


def measure_all(build: Path, model: Path, timeout: float) -> dict[str, Result]:
    program = build / "bin/netloupe"

    def run(*words: object) -> Result:
        return commands.run(*words, timeout=timeout)

    return {
        "first picture": commands.first_frame(program, model, timeout=timeout),
        "as operators": commands.first_frame(program, model, "--detail operators", timeout),
        "search": run(build / "bin/interaction_benchmark", "--search", model),
        "shapes, costs": run(program, "info", model, "--costs", "layer", "--csv"),
        "`diff`": run(program, "diff", "--json", model, model),
        "`export`": run(program, "export", model, "-o", model.with_name("picture.svg")),
    }


def report(build: Path, generator: Generator, kinds: list[str], timeout: float = 120) -> None:
    """Each cell has the time at the largest size, and the factors from each size to the next."""
    for number, kind in enumerate(kinds):
        by_size = [measure_all(build, generator.make(kind, size), timeout) for size in KINDS[kind]]
        if number == 0:
            commands.print_head("Kind", *by_size[0])
        cells = []
        for work in by_size[0]:
            results = [measured[work] for measured in by_size]
            factors = [f"×{later.seconds / earlier.seconds:.0f}" for earlier, later in zip(results, results[1:])]
            result = commands.median(results) if any(result.failure for result in results) else results[-1]
            cells.append(f"{result} ({', '.join(factors)})" if not result.failure else str(result))
        commands.print_row(kind, *cells)
