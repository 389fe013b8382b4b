"""A loaded model."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._commands import export
from ._graph import Graph, Totals, Value
from ._notebook import MOST_SCANNED_BYTES, framed
from ._program import FilePath, Option, command_line, run
from ._reading import read_graph, read_totals
from ._sources import ModelFile, file_of

if TYPE_CHECKING:
    import numpy


class Model:
    """What `load` gives. The weights stay in the file until they are asked for. In a notebook it shows its graph."""

    def __init__(self, file: ModelFile, info: dict[str, Any]) -> None:
        self._file = file
        self.format: str = info["format"]
        self.format_version: str = info.get("format_version", "")
        self.producer: str = info.get("producer", "")
        self.metadata: dict[str, Any] = info.get("metadata", {})
        self.warnings: list[str] = [warning["message"] for warning in info.get("warnings", [])]
        self.graphs: list[Graph] = [read_graph(index, graph) for index, graph in enumerate(info["graphs"])]
        self.totals: Totals = read_totals(info["totals"], self.graph)

    @property
    def graph(self) -> Graph:
        """The main one."""
        return self.graphs[0]

    def tensor(
        self, name: str | Value, *, dequantize: bool = False, reading: int | None = None
    ) -> numpy.ndarray[Any, Any]:
        """Reads a stored tensor. Floats that NumPy lacks become float32, and 2 and 4-bit integers get 8 bits.

        `dequantize` gives the real values of quantised codes. If the model reads them in several ways, `reading`
        chooses one, counted from 1.
        """
        import numpy

        options: dict[str, Option] = {"format": self._file.options.get("format"), "dequantize": dequantize}
        if isinstance(name, Value):
            options["graph"] = f"@{self._graph_of(name).index}"
            name = f"@{name.index}"
        with tempfile.TemporaryDirectory(prefix="netloupe-") as folder:
            path = Path(folder, "tensor.npy")
            words = command_line(["tensor"], [self._file.path], {**options, "reading": reading, "output": path})
            run([*words, name], warns=False)
            array: numpy.ndarray[Any, Any] = numpy.load(path)
            return array

    def export(self, path: FilePath, **options: Option) -> None:
        """The same as `netloupe.export`."""
        export(self, path, **options)

    def _graph_of(self, value: Value) -> Graph:
        for graph in self.graphs:
            if value.index < len(graph.values) and graph.values[value.index] is value:
                return graph
        raise ValueError(f"'{value.name}' is a value of another model")

    def __repr__(self) -> str:
        return (
            f"<netloupe.Model: {self.format}, {len(self.graph.nodes):,} nodes, {self.totals.parameters:,} parameters>"
        )

    def _repr_html_(self) -> str:
        is_large = self.totals.stored_bytes > MOST_SCANNED_BYTES
        return framed(lambda path: self.export(path, no_statistics=is_large), height=600)


def load(
    source: object,
    *,
    format: str | None = None,
    inputs: Mapping[str, Sequence[int]] | None = None,
    dims: Mapping[str, int] | None = None,
) -> Model:
    """Reads a model from a path, from bytes, from a state dict, or from an object that can save itself.

    `format` skips detection. `inputs` gives the shapes of inputs, and `dims` the sizes of named dimensions, so that
    costs can be counted. Raises `Error`.
    """
    file = file_of(source).with_options({"format": format, "inputs": inputs, "dims": dims})
    words = command_line(["info", "--json", "--detail=layers"], [file.path], file.options)
    return Model(file, json.loads(run(words)))
