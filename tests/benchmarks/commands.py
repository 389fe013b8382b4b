"""Runs a command and measures it."""

from __future__ import annotations

import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence


@dataclass
class Result:
    seconds: float
    megabytes: float = 0
    # Why there is no result, in which case `seconds` is how long it took to find that out.
    failure: str = ""

    def __str__(self) -> str:
        memory = f", {self.megabytes:,.0f} MB" if self.megabytes else ""
        return f"{self.failure} at {self.seconds:.0f} s" if self.failure else f"{self.seconds:.3g} s{memory}"


def run(*words: object, timeout: float = 300, statuses: Sequence[int] = (0,)) -> Result:
    """The output is dropped. Started straight from Python, a program would inherit Python's peak memory as its own."""
    with tempfile.NamedTemporaryFile("r") as figures:
        command = ["time", "-q", "-f", "%M", "-o", figures.name, "timeout", str(timeout), *map(str, words)]
        start = time.perf_counter()
        status = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
        seconds = time.perf_counter() - start
        failure = "" if status in statuses else "stopped" if status == 124 else "failed"
        return Result(seconds, int(figures.read()) * 1024 / 1e6, failure)


def first_frame(program: Path, model: Path, view: str = "", timeout: float = 300) -> Result:
    command = ["timeout", str(timeout), str(program), *view.split(), "--report-first-frame", str(model)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        words = process.stdout.readline().split() if process.stdout else []
        seconds = time.perf_counter() - start
    if words[:2] != [b"first", b"frame"]:
        return Result(seconds, failure="stopped" if process.returncode == 124 else "failed")
    return Result(seconds, int(words[-2]) * 1024 / 1e6)


def median(results: Sequence[Result]) -> Result:
    """A failure in any run stands for all."""
    failures = [result for result in results if result.failure]
    return failures[0] if failures else sorted(results, key=lambda result: result.seconds)[len(results) // 2]


def in_turns(measures: Sequence[Callable[[], Result]], runs: int) -> list[Result]:
    """The median of each. They take turns, so that a slow minute of the machine falls on all."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [median(results) for results in zip(*rounds)]


def ratio(one: Result, other: Result) -> str:
    return "" if one.failure or other.failure else f"{one.seconds / other.seconds:.3g}"


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))
