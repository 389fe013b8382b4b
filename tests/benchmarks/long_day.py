"""Whether the window's memory stays level while models are opened, reloaded, compared and closed."""

from __future__ import annotations

import statistics
import subprocess
import sys
import time
from pathlib import Path

import commands
import psutil


def report(build: Path, models: list[Path], minutes: float) -> None:
    """The program prints a line with all tabs open and another after closing them, and rests after each."""
    start = time.monotonic()
    samples: dict[str, list[tuple[float, float, int]]] = {"open": [], "closed": []}
    command = [str(word) for word in (build / "bin/long_day_benchmark", minutes, *models)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as window:
        for line in window.stdout or []:
            process = psutil.Process(window.pid)
            megabytes = sum(one.memory_info().rss for one in [process, *process.children()]) / 1e6
            samples[line.strip()].append(((time.monotonic() - start) / 60, megabytes, len(process.children())))
    if window.returncode != 0:
        sys.exit("the window failed")

    commands.print_head("Tabs", "Rounds", "Minutes 2 to 5", "Last 3 minutes", "Ratio", "Most", "Most workers")
    for state, rows in samples.items():
        early = statistics.median(size for minute, size, _ in rows if 2 <= minute < 5)
        late = statistics.median(size for minute, size, _ in rows if minute > minutes - 3)
        sizes = [f"{size:.0f} MB" for size in (early, late, max(row[1] for row in rows))]
        commands.print_row(state, len(rows), *sizes[:2], f"{late / early:.2f}", sizes[2], max(row[2] for row in rows))
