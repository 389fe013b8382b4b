"""Records every value of a run."""

from __future__ import annotations

import os
import tempfile
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._graph import Graph, Value
from ._model import Model, load
from ._program import Error, FilePath, ModelWarning
from ._runtimes import RUNTIMES


def _as_input(given: Any, value: Value) -> Any:
    import numpy

    array = numpy.asarray(given.detach().cpu() if hasattr(given, "detach") else given)
    if value.dtype is None or value.dtype == "string":
        return array
    # NumPy's own default is 64 bits. Floats for quantised codes are a mistake, though.
    if array.dtype.kind == "f" and not value.dtype.startswith("float"):
        raise Error(f"the input '{value.name}' is {value.dtype}, not {array.dtype}")
    converted = numpy.array(array, dtype=value.dtype, order="C")
    if converted.dtype.kind != "f" and not numpy.array_equal(converted, array):
        raise Error(f"the input '{value.name}' is {value.dtype}, which cannot hold these numbers")
    return converted


def _feeds_of(graph: Graph, inputs: Mapping[str, Any]) -> dict[str, Any]:
    names = [value.name for value in graph.inputs]
    if not isinstance(inputs, Mapping):
        raise TypeError(f"the inputs must be a dictionary with the keys {names}")
    if set(inputs) != set(names):
        raise Error(f"the model's inputs are {names}, not {list(inputs)}")
    return {value.name: _as_input(inputs[value.name], value) for value in graph.inputs}


def _warn_of_gaps(graph: Graph, recorded: Mapping[str, Any]) -> None:
    results = [value for layer in graph.layers for value in layer.outputs]
    missing = [value.name for value in results if value.name not in recorded]
    if missing:
        message = f"{len(missing)} of {len(results)} results of layers were not recorded, such as '{missing[0]}'"
        warnings.warn(message, ModelWarning, stacklevel=3)


def _write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """`numpy.savez` would take an array called "file" for its own argument."""
    import numpy

    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            if array.dtype != object:
                with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                    numpy.lib.format.write_array(entry, array)


def record(source: object, inputs: Mapping[str, Any], path: FilePath) -> Path:
    """Runs a model on the processor with your own runtime, and saves the values of its main graph as an .npz file.

    An ONNX model needs the package onnxruntime, MNN needs MNN, and TensorFlow Lite needs ai-edge-litert. `inputs` has
    an array for each input, by name. It gives the path, which is for `activations`. Raises `Error`, or `ImportError`
    with the name of the package.
    """
    model = source if isinstance(source, Model) else load(source)
    if model.format not in RUNTIMES:
        raise Error(f"only ONNX, MNN and TensorFlow Lite models can be recorded, not the format '{model.format}'")
    target = Path(path).expanduser()
    if target.suffix != ".npz":
        raise Error(f"the name of a recording must end in .npz, unlike '{target}'")
    if not target.parent.is_dir():
        raise Error(f"{target.parent}: there is no such folder")
    if target.exists() and target.samefile(model._file.path):
        raise Error(f"{target} is the model itself")

    feeds = _feeds_of(model.graph, inputs)
    recorded = {**feeds, **RUNTIMES[model.format](model._file.path, model.graph, feeds)}
    _warn_of_gaps(model.graph, recorded)
    with tempfile.TemporaryDirectory(prefix=".netloupe-", dir=target.parent) as folder:
        _write_arrays(Path(folder, target.name), recorded)
        os.replace(Path(folder, target.name), target)
    return target
