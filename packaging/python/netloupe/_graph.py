"""The parts of a model, as plain objects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, Union

Shape = tuple[Union[int, str, None], ...]


@dataclass(frozen=True)
class Cost:
    """What a node takes. A figure is None unless all of it could be counted."""

    parameters: int
    weight_bytes: int
    macs: int | None
    activation_bytes: int | None


@dataclass(frozen=True)
class Totals:
    """What a model takes. A figure is None unless all of it could be counted."""

    parameters: int
    learned_parameters: int | None
    stored_bytes: int
    macs: int | None
    macs_formula: str | None
    activation_bytes: int | None
    peak_activation_bytes: int | None


@dataclass(eq=False)
class Value:
    """What flows along an edge, or a stored tensor. A size is a number, a name, or None if it is unknown."""

    index: int = field(repr=False)
    name: str
    dtype: str | None
    shape: Shape | None
    is_stored: bool = field(repr=False)
    producer: Node | None = field(default=None, repr=False)
    consumers: list[Node] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Node:
    """One operator. An omitted input or output is None. The attributes are as `info --json` has them."""

    index: int = field(repr=False)
    name: str
    type: str
    domain: str = field(repr=False)
    scope: str = field(repr=False)
    inputs: list[Value | None] = field(repr=False)
    outputs: list[Value | None] = field(repr=False)
    attributes: dict[str, Any] = field(repr=False)
    cost: Cost = field(repr=False)


@dataclass(eq=False)
class Weight:
    """A tensor as its layer uses it. The shape is outputs, inputs and kernel, where that is known."""

    role: str
    value: Value
    shape: tuple[int, ...]
    precision: str


@dataclass(eq=False)
class Layer:
    """A step of the model as its author would name it. The parts are the same words in every format."""

    name: str
    parts: list[str]
    precision: str | None
    nodes: list[Node] = field(repr=False)
    inputs: list[Value] = field(repr=False)
    outputs: list[Value] = field(repr=False)
    weights: list[Weight] = field(repr=False)


_Named = TypeVar("_Named", Node, Value, Layer)


def _only(items: Sequence[_Named], name: str) -> _Named:
    found = [item for item in items if item.name == name]
    if len(found) != 1:
        raise KeyError(f"{len(found)} are called '{name}'" if found else name)
    return found[0]


@dataclass(eq=False)
class Graph:
    """The main graph, a subgraph or a function. `kind` is "entry", "subgraph" or "function"."""

    index: int
    name: str
    kind: str
    inputs: list[Value] = field(repr=False)
    outputs: list[Value] = field(repr=False)
    nodes: list[Node] = field(repr=False)
    values: list[Value] = field(repr=False)
    layers: list[Layer] = field(repr=False)

    def node(self, name: str) -> Node:
        """Raises KeyError unless exactly one has the name."""
        return _only(self.nodes, name)

    def value(self, name: str) -> Value:
        """Raises KeyError unless exactly one has the name."""
        return _only(self.values, name)

    def layer(self, name: str) -> Layer:
        """Raises KeyError unless exactly one has the name."""
        return _only(self.layers, name)
