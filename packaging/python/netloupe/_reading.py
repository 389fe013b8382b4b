"""Makes graphs of the JSON that `info` prints, which leaves out what is empty."""

from __future__ import annotations

from typing import Any

from ._graph import Cost, Graph, Layer, Node, Totals, Value, Weight

Json = dict[str, Any]


def _if_known(record: Json, key: str) -> int | None:
    return int(record[key]) if key in record else None


def _if_counted(cost: Json, key: str) -> int | None:
    return None if cost.get(f"{key}_uncounted_nodes") else int(cost.get(key, 0))


def read_totals(totals: Json, graph: Graph) -> Totals:
    """A file of weights alone does not say what is computed with them."""
    return Totals(
        parameters=int(totals.get("parameters", 0)),
        learned_parameters=_if_known(totals, "learned_parameters"),
        stored_bytes=int(totals.get("stored_bytes", 0)),
        macs=_if_counted(totals, "macs") if graph.nodes else None,
        macs_formula=totals.get("macs_formula"),
        activation_bytes=_if_counted(totals, "activation_bytes") if graph.nodes else None,
        peak_activation_bytes=_if_known(totals, "peak_activation_bytes"),
    )


def _read_value(index: int, value: Json) -> Value:
    shape = value.get("shape")
    return Value(
        index=index,
        name=value.get("name", ""),
        dtype=value.get("dtype") or None,
        shape=None if shape is None else tuple(shape),
        is_stored=bool(value.get("constant")),
    )


def _read_node(index: int, node: Json, values: list[Value]) -> Node:
    cost = node.get("cost", {})
    made = Node(
        index=index,
        name=node.get("name", ""),
        type=node.get("type", ""),
        domain=node.get("domain", ""),
        scope=node.get("scope", ""),
        inputs=[None if value is None else values[value] for value in node.get("inputs", [])],
        outputs=[None if value is None else values[value] for value in node.get("outputs", [])],
        attributes=node.get("attributes", {}),
        cost=Cost(
            parameters=int(cost.get("parameters", 0)),
            weight_bytes=int(cost.get("weight_bytes", 0)),
            macs=_if_counted(cost, "macs"),
            activation_bytes=_if_counted(cost, "activation_bytes"),
        ),
    )
    for value in dict.fromkeys(filter(None, made.inputs)):
        value.consumers.append(made)
    for value in filter(None, made.outputs):
        value.producer = made
    return made


def _read_layer(layer: Json, nodes: list[Node], values: list[Value]) -> Layer:
    return Layer(
        name=layer.get("name", ""),
        parts=layer["parts"],
        precision=layer.get("precision") or None,
        nodes=[nodes[node] for node in layer.get("nodes", [])],
        inputs=[values[value] for value in layer.get("inputs", [])],
        outputs=[values[value] for value in layer.get("outputs", [])],
        weights=[
            Weight(weight["role"], values[weight["value"]], tuple(weight.get("shape", [])), weight.get("precision", ""))
            for weight in layer.get("weights", [])
        ],
    )


def read_graph(index: int, graph: Json) -> Graph:
    values = [_read_value(position, value) for position, value in enumerate(graph.get("values", []))]
    nodes = [_read_node(position, node, values) for position, node in enumerate(graph.get("nodes", []))]
    return Graph(
        index=index,
        name=graph.get("name", ""),
        kind=graph["kind"],
        inputs=[values[value] for value in graph.get("inputs", [])],
        outputs=[values[value] for value in graph.get("outputs", [])],
        nodes=nodes,
        values=values,
        layers=[_read_layer(layer, nodes, values) for layer in graph.get("layers", [])],
    )
