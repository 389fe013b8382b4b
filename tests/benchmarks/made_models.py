"""Large models that are made for the benchmark. Their weights are holes in sparse files."""

from __future__ import annotations

import json
import struct
from pathlib import Path

from onnx import TensorProto, helper


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def write_chain(path: Path, nodes: int) -> Path:
    links = [helper.make_node("Relu" if i % 4 else "Tanh", [f"v{i}"], [f"v{i + 1}"], f"n{i}") for i in range(nodes)]
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, [1])] for name in ("v0", f"v{nodes}")]
    path.write_bytes(helper.make_model(helper.make_graph(links, "chain", ends[0], ends[1])).SerializeToString())
    return path


def write_layers(path: Path, width: int, placement: str) -> Path:
    """200 matrix products, with their weights "inline", "external" or "absent"."""
    size = 4 * width * width
    nodes = [helper.make_node("MatMul", [f"v{i}", f"w{i}"], [f"v{i + 1}"]) for i in range(200)]
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, width])] for name in ("v0", "v200")]
    model = helper.make_model(helper.make_graph(nodes, "layers", ends[0], ends[1]))
    weights = [TensorProto(name=f"w{i}", data_type=TensorProto.FLOAT, dims=[width, width]) for i in range(200)]
    if placement != "inline":
        for i, weight in enumerate(weights):
            weight.data_location = TensorProto.EXTERNAL
            for key, value in (("location", f"{path.stem}.bin"), ("offset", i * size), ("length", size)):
                weight.external_data.add(key=key, value=str(value))
        model.graph.initializer.extend(weights)
        path.write_bytes(model.SerializeToString())
        if placement == "external":
            with path.with_suffix(".bin").open("wb") as data:
                data.truncate(200 * size)
        return path
    # The fields graph (7), initializer (5) and raw_data (9) are written here, so that the data can be skipped.
    records = [weight.SerializeToString() + b"\x4a" + varint(size) for weight in weights]
    heads = [b"\x2a" + varint(len(record) + size) + record for record in records]
    graph = model.graph.SerializeToString()
    model.ClearField("graph")
    with path.open("wb") as file:
        file.write(
            model.SerializeToString() + b"\x3a" + varint(len(graph) + sum(len(head) + size for head in heads)) + graph
        )
        for head in heads:
            file.write(head)
            file.seek(size, 1)
        file.truncate()
    return path


LAYER_NAMES = [f"model.layers.{layer}.part_{part}.weight" for layer in range(80) for part in "abcdefghij"]
LAYER_BYTES = 2 * 3584 * 3584


def write_with_hole(path: Path, header: bytes) -> Path:
    with path.open("wb") as file:
        file.write(header)
        file.truncate(len(header) + len(LAYER_NAMES) * LAYER_BYTES)
    return path


def write_safetensors(path: Path) -> Path:
    entries = {
        name: {"dtype": "F16", "shape": [3584, 3584], "data_offsets": [i * LAYER_BYTES, (i + 1) * LAYER_BYTES]}
        for i, name in enumerate(LAYER_NAMES)
    }
    text = json.dumps(entries).encode()
    return write_with_hole(path, struct.pack("<Q", len(text)) + text)


def write_gguf(path: Path) -> Path:
    """With a vocabulary of 256,000 tokens."""

    def text(words: str) -> bytes:
        return struct.pack("<Q", len(words)) + words.encode()

    header = b"GGUF" + struct.pack("<IQQ", 3, len(LAYER_NAMES), 1) + text("tokenizer.ggml.tokens")
    header += struct.pack("<IIQ", 9, 8, 256_000) + b"".join(text(f"token{i}") for i in range(256_000))
    for i, name in enumerate(LAYER_NAMES):
        header += text(name) + struct.pack("<IQQIQ", 2, 3584, 3584, 1, i * LAYER_BYTES)
    return write_with_hole(path, header + bytes(-len(header) % 32))
