"""Runs the built program, and judges the shapes that it reports."""

from __future__ import annotations

import json
import os
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any, Sequence

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("NETLOUPE_BUILD", ROOT / "build")) / "bin/netloupe"


def run(*words: object) -> str:
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, timeout=300)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip())
    return done.stdout


def info(path: Path, *options: str) -> Any:
    return json.loads(run("info", "--json", *options, path))


def verdict(shape: Sequence[object] | None, actual: Sequence[int]) -> str:
    """One of "full", "partial", "unknown" and "wrong"."""
    if shape is None:
        return "unknown"
    if len(shape) != len(actual) or any(isinstance(size, int) and size != real for size, real in zip(shape, actual)):
        return "wrong"
    return "full" if list(shape) == list(actual) else "partial"


def conclude(verdicts: Counter[str]) -> None:
    print(dict(verdicts))
    raise SystemExit(1 if verdicts["wrong"] or not verdicts["full"] else 0)
