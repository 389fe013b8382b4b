"""Prints the tables of docs/performance.md, for the models that it finds under a folder."""

from __future__ import annotations

import argparse
import subprocess
import tempfile
from pathlib import Path

import commands
import growth
import long_day
import opening
import scans

COMPARED = "light_resnet50 nasnet bert12-trace llama32-dynamo t5_12-trace swin-trace llama32-trace llama80-trace"
EXTREME = "chain100k fanin5000 islands2000 random3000"
USUAL_PARTS = ["opening", "large", "scans", "window"]
SLOW_PARTS = ["growth", "day"]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument(
        "--only", nargs="+", choices=[*USUAL_PARTS, "earlier", *SLOW_PARTS], default=[*USUAL_PARTS, "earlier"]
    )
    parser.add_argument("--alone", action="store_true", help="leave out the other viewers and dot, which take minutes")
    parser.add_argument("--earlier", type=Path, help="the program of an earlier release, to compare with")
    parser.add_argument("--generator", type=Path, help="writes large graphs; the default is make-graph beside FOLDER")
    parser.add_argument("--ggml", type=Path, help="llama.cpp's libggml-base.so, to compare with")
    parser.add_argument("--keep", type=Path, help="a folder in which generated graphs stay for the next run")
    parser.add_argument("--minutes", type=float, default=60, help="the length of the day")
    return parser.parse_args()


def run_parts(options: argparse.Namespace, scratch: Path) -> None:
    program = options.build / "bin/netloupe"
    generator = growth.Generator(options.generator or options.folder.parent / "make-graph", options.keep or scratch)

    def find(names: str) -> list[Path]:
        files = [f"{name}.{kind}" for name in names.split() for kind in ("onnx", "mnn")]
        return [path for file in files for path in options.folder.rglob(file)]

    if "opening" in options.only:
        if not options.alone:
            opening.report_beside_others(program, find(COMPARED), scratch)
        opening.report_alone(program, find(f"{COMPARED if options.alone else ''} {EXTREME}"), scratch)
        opening.report_layers(program, find("llama32-dynamo swin-trace llama80-trace chain100k"))
        opening.report_comparing(program, find("llama80-trace chain100k"))
    if "earlier" in options.only and options.earlier:
        opening.report_against_earlier(program, options.earlier, options.folder)
    if "large" in options.only:
        growth.report_large(program, generator, options.earlier)
        growth.report_nested(program, [generator.make("train", 10_000), *find("light_densenet121")])
    if "scans" in options.only:
        scans.report(options.build, scratch, options.ggml)
    if "window" in options.only:
        commands.print_head("Work", "Median, ms", "95th percentile", "Longest")
        for model in find(f"llama80-trace {EXTREME}"):
            subprocess.run([options.build / "bin/interaction_benchmark", model], check=True)
    if "growth" in options.only:
        growth.report(options.build, generator, list(growth.KINDS))
    if "day" in options.only:
        long_day.report(options.build, [generator.make("llm", 100_000), *find(COMPARED)], options.minutes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_parts(parse_options(), Path(name))
