"""What differs between two models."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ._notebook import MOST_SCANNED_BYTES, framed
from ._program import FilePath, Option, command_line, run
from ._sources import ModelFile, file_of


@dataclass(frozen=True)
class Difference:
    """How far two tensors are apart. If they could not be compared, the figures are None and `problem` says why."""

    sqnr_db: float | None
    cosine_similarity: float | None
    max_abs_difference: float | None
    problem: str | None


@dataclass(frozen=True)
class LayerPair:
    """`a` and `b` are the layers' names, or None where one has no partner. The weights go by their role."""

    a: str | None
    b: str | None
    weights: list[tuple[str, Difference]]
    activation: Difference | None
    fall_db: float | None


def _figure(record: dict[str, Any], key: str) -> float | None:
    return None if record.get(key) is None else float(record[key])


def _read_difference(record: dict[str, Any]) -> Difference:
    return Difference(
        sqnr_db=_figure(record, "sqnr_db"),
        cosine_similarity=_figure(record, "cosine_similarity"),
        max_abs_difference=_figure(record, "max_abs_difference"),
        problem=record.get("problem"),
    )


def _read_pair(pair: dict[str, Any]) -> LayerPair:
    return LayerPair(
        a=pair["a"].get("name", "") if "a" in pair else None,
        b=pair["b"].get("name", "") if "b" in pair else None,
        weights=[(weight["role"], _read_difference(weight)) for weight in pair.get("weights", [])],
        activation=_read_difference(pair["activation"]) if "activation" in pair else None,
        fall_db=_figure(pair.get("activation", {}), "fall_db"),
    )


class Comparison:
    """What `diff` gives. Printing it gives the command's report. In a notebook it shows both graphs."""

    def __init__(self, files: Sequence[ModelFile], options: dict[str, Option]) -> None:
        self._files = files
        self._options = options
        self.json: dict[str, Any] = json.loads(self._run({"json": True}, warns=True))
        self.differs: bool = bool(self.json.get("differs"))
        self.complete: bool = bool(self.json.get("complete"))
        self.layers: list[LayerPair] = [_read_pair(pair) for pair in self.json.get("layers", [])]

    def _run(self, options: dict[str, Option], *, warns: bool = False) -> bytes:
        paths = [file.path for file in self._files]
        return run(command_line(["diff"], paths, {**self._options, **options}), warns=warns)

    def export(self, path: FilePath, **options: Option) -> None:
        """Writes it as an .html page. The options are `theme` and `no_statistics`."""
        self._run({**options, "output": os.path.expanduser(path)})

    def __bool__(self) -> bool:
        return self.differs

    def __str__(self) -> str:
        return self._run({}).decode(errors="replace")

    def __repr__(self) -> str:
        return f"<netloupe.Comparison: {'they differ' if self.differs else 'no difference'}>"

    def _repr_html_(self) -> str | None:
        if self._options.get("graph") is not None:
            return None
        is_large = any(not file.path.is_file() or file.path.stat().st_size > MOST_SCANNED_BYTES for file in self._files)
        return framed(lambda path: self.export(path, no_statistics=is_large), height=760)


def diff(a: object, b: object, *, activations: Sequence[FilePath] | None = None, **options: Option) -> Comparison:
    """Compares two versions of a model, or a model with its conversion, as `netloupe diff` does.

    Each is a `Model`, or anything that `load` takes. `activations` are two files that `record` has written, in the
    same order. Raises `Error` if no difference is found but not everything could be read.
    """
    recordings = activations and [os.path.abspath(path) for path in activations]
    return Comparison([file_of(a), file_of(b)], {**options, "activations": recordings})
