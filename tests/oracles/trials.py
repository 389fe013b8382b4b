"""Runs seeded trials of a runtime's operators, each in a process of its own, since runtimes crash on odd models."""

from __future__ import annotations

import multiprocessing
import os
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Sequence


@dataclass
class Observed:
    """What the runtime gave for one value. The dtype is in Netloupe's words, or None if the runtime does not tell."""

    dtype: str | None
    shape: Sequence[int]


@dataclass
class Trial:
    """A model that a runtime has run."""

    path: Path
    # Of the main graph, by a value's name or by its position among the outputs.
    results: dict[str | int, Observed]
    # Of the whole model, counted independently: by PyTorch, or in the float original.
    macs: int | None = None
    # For `netloupe info`, such as the input sizes that the runtime was given.
    options: Sequence[str] = field(default_factory=list)
    # The codes of warnings that are true of the file, although it runs.
    true_warnings: Sequence[str] = field(default_factory=list)
    # What the model's symbols were in the run. Netloupe is not told, so its formulas are judged.
    sizes: dict[str, int] = field(default_factory=dict)


# Draws one point of its grid, writes the model into the folder, and runs it. It raises if the runtime refuses.
Maker = Callable[[random.Random, Path], Trial]


class RefusedError(Exception):
    """The framework would not write or run the model."""


def run_isolated(maker: Maker, seed: str, folder: Path, is_quiet: bool) -> Trial:
    def work(channel: Any) -> None:
        if is_quiet:
            sink = os.open(os.devnull, os.O_WRONLY)
            os.dup2(sink, 1)
            os.dup2(sink, 2)
        os.chdir(folder)
        try:
            channel.send(maker(random.Random(seed), folder))
        except Exception as error:
            channel.send(f"{type(error).__name__}: {error}")
        # A runtime's own clean-up can hang in a forked process.
        os._exit(0)

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=work, args=(sender,))
    child.start()
    sender.close()
    try:
        answer = receiver.recv() if receiver.poll(120) else "the runtime hung"
    except EOFError:
        answer = "the runtime crashed"
    child.kill()
    child.join()
    if isinstance(answer, Trial):
        return answer
    raise RefusedError(answer)
