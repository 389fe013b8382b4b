"""Netloupe's scans of weights beside those of NumPy, PyTorch, the gguf package and llama.cpp."""

from __future__ import annotations

import ctypes
import time
from pathlib import Path
from typing import Any, Callable

import commands
import gguf
import numpy as np
import torch
from commands import Result
from safetensors import safe_open
from safetensors.torch import save_file

ELEMENTS = 2**28
RUNS = 5


def timed(work: Callable[[], object]) -> Callable[[], Result]:
    """Within this process, so that the others' start and imports do not count. Netloupe's start does."""

    def measure() -> Result:
        start = time.perf_counter()
        work()
        return Result(time.perf_counter() - start)

    return measure


def read_plainly(*paths: Path) -> None:
    buffer = bytearray(1 << 17)
    for path in paths:
        with path.open("rb", buffering=0) as file:
            while file.readinto(buffer):
                pass


def compare(work: str, ours: Callable[[], Result], name: str, theirs: Callable[[], object], *files: Path) -> None:
    own, other, reading = commands.in_turns([ours, timed(theirs), timed(lambda: read_plainly(*files))], RUNS)
    commands.print_row(
        work, own, f"{name}: {other}", commands.ratio(other, own), f"{reading.seconds / own.seconds:.0%}"
    )


def numpy_statistics(path: Path) -> object:
    numbers = np.load(path, mmap_mode="r")
    return numbers.min(), numbers.max(), numbers.mean(), numbers.std()


def torch_statistics(path: Path) -> object:
    with safe_open(path, "pt") as file:
        names = file.keys()
        tensors = (file.get_tensor(name).float() for name in names)
        return [(torch.aminmax(tensor), tensor.mean(), tensor.std()) for tensor in tensors]


def torch_difference(one: Path, other: Path) -> object:
    def figures(left: Any, right: Any) -> object:
        difference = left - right
        return difference.abs().max(), difference.norm(), left.dot(right) / (left.norm() * right.norm())

    with safe_open(one, "pt") as first, safe_open(other, "pt") as second:
        names = first.keys()
        return [figures(*(file.get_tensor(name).float().flatten() for file in (first, second))) for name in names]


def report_floats(build: Path, folder: Path) -> None:
    program = build / "bin/netloupe"
    array = folder / "array.npy"
    np.save(array, np.random.default_rng(0).standard_normal(ELEMENTS, dtype=np.float32))
    compare(
        "statistics of 1 GiB of float32",
        lambda: commands.run(program, "tensor", array, "@0"),
        "NumPy",
        lambda: numpy_statistics(array),
        array,
    )

    one, other = folder / "one.safetensors", folder / "other.safetensors"
    for path in (one, other):
        save_file({f"layers.{index}.weight": torch.randn(2048, 4096).bfloat16() for index in range(64)}, path)
    compare(
        "Scan All on 1 GiB of bfloat16",
        lambda: commands.run(build / "bin/interaction_benchmark", "--scan", one),
        "PyTorch",
        lambda: torch_statistics(one),
        one,
    )
    compare(
        "`diff` of two such checkpoints",
        lambda: commands.run(program, "diff", one, other, statuses=[1]),
        "PyTorch",
        lambda: torch_difference(one, other),
        one,
        other,
    )


def write_blocks(path: Path, kind: Any, scales_at: list[int]) -> Any:
    """Random codes, with scales that are ordinary numbers. Returns them by rows."""
    length, size = gguf.GGML_QUANT_SIZES[kind]
    blocks = np.random.default_rng(0).integers(0, 256, (ELEMENTS // length, size), dtype=np.uint8)
    for start in scales_at:
        blocks[:, start + 1] = 0x20
    rows = blocks.reshape(ELEMENTS // 4096, -1)
    writer = gguf.GGUFWriter(path, "none")
    writer.add_tensor("weight", rows, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return rows


def decode_with_ggml(library: Path, name: str, rows: Any) -> None:
    """On one thread, into a buffer that stays in the cache."""
    decode = getattr(ctypes.CDLL(str(library)), f"dequantize_row_q{name[1:]}")
    decode.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64]
    reals = np.empty(32 * 4096, np.float32)
    for row in range(0, len(rows), 32):
        decode(rows[row].ctypes.data, reals.ctypes.data, reals.size)


def report_blocks(program: Path, path: Path, name: str, scales_at: list[int], ggml: Path | None) -> None:
    kind = gguf.GGMLQuantizationType[name]
    rows = write_blocks(path, kind, scales_at)

    def ours() -> Result:
        return commands.run(program, "tensor", path, "weight")

    work = f"statistics of 2²⁸ elements of {name}"
    compare(work, ours, "gguf, only decoding", lambda: gguf.dequantize(rows, kind), path)
    if ggml:
        compare(work, ours, "llama.cpp, only decoding", lambda: decode_with_ggml(ggml, name, rows), path)


def report(build: Path, folder: Path, ggml: Path | None) -> None:
    commands.print_head("Work", "Netloupe", "Other", "Netloupe is faster by", "Share of the plain read speed")
    report_floats(build, folder)
    for name, scales_at in (("Q4_K", [0, 2]), ("Q6_K", [208]), ("Q8_0", [0])):
        report_blocks(build / "bin/netloupe", folder / "blocks.gguf", name, scales_at, ggml)
