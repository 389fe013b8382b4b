"""Looks into neural-network model files: graphs, layers, shapes, costs and weights.

The work is done by the Netloupe program in this package, which runs in a process of its own. Only the names in
`__all__` are public.
"""

from ._commands import Window, export, start
from ._comparison import Comparison, Difference, LayerPair, diff
from ._graph import Cost, Graph, Layer, Node, Totals, Value, Weight
from ._model import Model, load
from ._program import Error, ModelWarning
from ._recording import record

__all__ = [
    "Comparison",
    "Cost",
    "Difference",
    "Error",
    "Graph",
    "Layer",
    "LayerPair",
    "Model",
    "ModelWarning",
    "Node",
    "Totals",
    "Value",
    "Weight",
    "Window",
    "diff",
    "export",
    "load",
    "record",
    "start",
]


def __getattr__(name: str) -> str:
    # Reading the metadata takes longer than all the rest of the import.
    if name != "__version__":
        raise AttributeError(f"module 'netloupe' has no attribute '{name}'")
    from importlib.metadata import version

    return version("netloupe")
