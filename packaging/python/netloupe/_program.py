"""Runs the program, and turns what it reports into exceptions and warnings."""

from __future__ import annotations

import os
import subprocess
import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Union

PROGRAM = str(Path(__file__).with_name("_native") / ("netloupe.exe" if sys.platform == "win32" else "bin/netloupe"))

FilePath = Union[str, "os.PathLike[str]"]
Option = Union[None, bool, int, float, FilePath, Sequence[FilePath], Mapping[str, Union[int, Sequence[int]]]]

_SUCCESSES = (0, 1)
_SINGULARS = {"inputs": "input", "dims": "dim"}


class Error(Exception):
    """A file could not be read or written, or an option is wrong. The message is the program's."""


class ModelWarning(UserWarning):
    """Something is amiss with a model or a recording, and the rest of it is still used."""


def _values_of(option: Option) -> list[str]:
    if isinstance(option, Mapping):
        sizes = {name: size if hasattr(size, "__len__") else [size] for name, size in option.items()}
        return [f"{name}={'x'.join(map(str, shape))}" for name, shape in sizes.items()]  # type: ignore[arg-type]
    items = option if isinstance(option, (list, tuple)) else [option]
    return [os.fspath(item) if isinstance(item, os.PathLike) else str(item) for item in items]


def command_line(command: Sequence[str], files: Sequence[Path], options: Mapping[str, Option]) -> list[str]:
    words = [PROGRAM, *command]
    for name, option in options.items():
        flag = "--" + _SINGULARS.get(name, name).replace("_", "-")
        if option is True:
            words.append(flag)
        elif option is not None and option is not False:
            words += [f"{flag}={value}" for value in _values_of(option)]
    return [*words, "--", *map(str, files)]


def _lines_of(report: bytes) -> list[str]:
    return [line.removeprefix("netloupe: ") for line in report.decode(errors="replace").splitlines()]


def failure(status: int, report: bytes) -> Error:
    lines = [line for line in _lines_of(report) if ": warning: " not in line and not line.startswith("Try '")]
    return Error("\n".join(lines) or f"the program ended with status {status}")


def run(words: Sequence[str], *, warns: bool = True) -> bytes:
    """Gives what the program prints."""
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode not in _SUCCESSES:
        raise failure(done.returncode, done.stderr)
    for line in _lines_of(done.stderr):
        if warns and ": warning: " in line:
            warnings.warn(line.replace(": warning: ", ": ", 1), ModelWarning, stacklevel=3)
    return done.stdout
