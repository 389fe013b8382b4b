"""Gives the program a file for whatever the user calls a model."""

from __future__ import annotations

import copy
import os
import pickle
import shutil
import sys
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._program import Error, Option

_LARGEST_PROTOBUF = 2**31 - 1


def _stamp_of(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None


class _TemporaryFolder:
    """Unlike the library's, it goes without a warning when nothing refers to it any more."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="netloupe-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


class ModelFile:
    """A path, with the options to read it by. A temporary one lasts as long as this does."""

    def __init__(self, source: object) -> None:
        self.options: dict[str, Option] = {}
        self.is_temporary = not isinstance(source, (str, os.PathLike))
        if isinstance(source, (str, os.PathLike)):
            self._path = Path(source).expanduser().absolute()
        else:
            self._folder = _TemporaryFolder()
            self._path = _save(source, self._folder.path)
        self._stamp = _stamp_of(self._path)

    def with_options(self, options: Mapping[str, Option]) -> ModelFile:
        other = copy.copy(self)
        other.options = {**self.options, **{name: option for name, option in options.items() if option is not None}}
        return other

    @property
    def path(self) -> Path:
        """Each question reads the file anew, and must not get the answer of another model."""
        if _stamp_of(self._path) != self._stamp:
            raise Error(f"{self._path}: the file has changed since it was loaded")
        return self._path


def file_of(source: object) -> ModelFile:
    loaded = getattr(source, "_file", None)
    return loaded if isinstance(loaded, ModelFile) else ModelFile(source)


def _is_a(source: object, package: str, name: str) -> bool:
    """It imports nothing: whoever has such an object has the package."""
    return any(kind.__module__.startswith(package) and kind.__name__ == name for kind in type(source).__mro__)


def _save(source: Any, folder: Path) -> Path:
    if isinstance(source, (bytes, bytearray, memoryview)):
        return _save_bytes(source, folder / "model")
    if _is_a(source, "onnx", "ModelProto"):
        return _save_onnx(source, folder / "model.onnx")
    if _is_a(source, "torch", "ExportedProgram"):
        sys.modules["torch"].export.save(source, folder / "model.pt2")
        return folder / "model.pt2"
    if isinstance(source, Mapping):
        return _save_state(source, folder)
    if hasattr(source, "SerializeToString"):
        return _save_bytes(source.SerializeToString(), folder / "model")
    if hasattr(source, "save"):
        # Keras chooses the format by the name.
        path = folder / ("model.keras" if _is_a(source, "keras", "Model") else "model")
        source.save(str(path))
        return path
    if hasattr(source, "state_dict"):
        return _save_state(source.state_dict(), folder)
    if hasattr(source, "read"):
        return _save_bytes(source.read(), folder / "model")
    raise TypeError(f"a model is a path, bytes, a state dict or an object that can save itself, not {type(source)}")


def _save_bytes(content: bytes | bytearray | memoryview, path: Path) -> Path:
    path.write_bytes(content)
    return path


def _save_onnx(model: Any, path: Path) -> Path:
    if sum(len(tensor.raw_data) for tensor in model.graph.initializer) < _LARGEST_PROTOBUF // 2:
        return _save_bytes(model.SerializeToString(), path)
    # This takes the weights out of the model that it is given.
    sys.modules["onnx"].save_model(copy.deepcopy(model), str(path), save_as_external_data=True, location="weights")
    return path


def _save_state(state: Mapping[str, Any], folder: Path) -> Path:
    tensors_of_torch = []

    def plain(item: Any) -> Any:
        if isinstance(item, Mapping):
            return {name: plain(inner) for name, inner in item.items()}
        if isinstance(item, (list, tuple)):
            return [plain(inner) for inner in item]
        if _is_a(item, "torch", "Tensor"):
            tensors_of_torch.append(item)
            return item
        return item.__array__() if hasattr(item, "__array__") else item

    content = plain(state)
    if tensors_of_torch:
        sys.modules["torch"].save(content, folder / "model.pt")
        return folder / "model.pt"
    # Unlike .npz, a pickle holds nested names, plain values and dtypes such as bfloat16.
    with (folder / "model.pkl").open("wb") as file:
        pickle.dump(content, file, protocol=4)
    return folder / "model.pkl"
