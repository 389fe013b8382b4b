"""One operator with its inputs, for the runtimes whose files can be written from JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random
from typing import Any, Callable, Sequence

import numpy as np


@dataclass
class Fed:
    """An input of the model. The layout is in the runtime's words, or empty for its usual one."""

    shape: Sequence[int]
    dtype: str = "float32"
    layout: str = ""


@dataclass
class Case:
    # Each is a Fed, or an array that is stored.
    inputs: Sequence[Any]
    parameters: dict[str, Any] = field(default_factory=dict)
    outputs: int = 1
    # From the shapes that the runtime gave the results.
    macs: Callable[[Sequence[int]], int] | None = None


Draw = Callable[[Random], Case]


def ints(values: Any) -> Any:
    return np.array(values, np.int32)


def reals(values: Any) -> Any:
    return np.array(values, np.float32)


def ones(*shape: int) -> Any:
    return np.ones(shape, np.float32)


def count(shape: Sequence[int]) -> int:
    return int(np.prod(shape, dtype=np.int64))


def sizes(random: Random, rank: int, lowest: int = 2, highest: int = 6) -> list[int]:
    return [random.randint(lowest, highest) for _ in range(rank)]


def any_shape(random: Random, lowest_rank: int = 1) -> list[int]:
    return sizes(random, random.randint(lowest_rank, 4))


def any_axis(random: Random, rank: int) -> int:
    return random.randint(-rank, rank - 1)


def flag(random: Random) -> bool:
    return random.random() < 0.5


def plain(*constants: Any, dtype: str = "float32", **parameters: Any) -> Draw:
    return lambda random: Case([Fed(any_shape(random, 2), dtype), *constants], parameters)


def fixed(*inputs: Any, outputs: int = 1, **parameters: Any) -> Draw:
    return lambda _: Case(inputs, parameters, outputs)


def narrowed(random: Random, shape: Sequence[int]) -> list[int]:
    """A shape that broadcasts to the given one."""
    return [random.choice([1, size]) for size in shape[random.randrange(len(shape)) :]]


def new_shape(random: Random, shape: Sequence[int]) -> list[int]:
    return random.choice([[-1], [0, -1], [-1, shape[-1]], [1, count(shape), 1, 1], [*reversed(shape)]])


def strided_bounds(random: Random, rank: int) -> tuple[list[Any], list[int]]:
    """Begins, ends and strides; and the masks of begins, ends, the ellipsis, new axes and dropped axes."""
    entries = random.randint(1, rank)
    steps = [random.choice([1, 1, 2, -1, -2]) for _ in range(entries)]
    begins = [random.choice([0, 1, -2, -9] if step > 0 else [-1, 1, 9]) for step in steps]
    ends = [random.choice([-1, 2, 9, 1] if step > 0 else [0, -9, -2]) for step in steps]
    masks = [random.getrandbits(entries), random.getrandbits(entries), 0, 0, 0]
    for which, entry in zip(random.sample([2, 3, 4], random.randint(0, 2)), random.sample(range(entries), entries)):
        masks[which] = 1 << entry
        begins[entry], ends[entry], steps[entry] = 0, 1, 1
    return [ints(begins), ints(ends), ints(steps)], masks


def product_operands(random: Random, flips: Sequence[bool]) -> tuple[list[Any], int]:
    """Two factors, and the size that is summed over."""
    rows, inner, columns = sizes(random, 3)
    batch = sizes(random, random.randint(0, 2), 2, 3)
    shapes = [[rows, inner], [inner, columns]]
    for side in (0, 1):
        if not flips[side] and random.random() < 0.2:
            shapes[side] = [inner]
        else:
            leading = narrowed(random, batch) if batch and flag(random) else batch
            shapes[side] = leading + shapes[side][:: -1 if flips[side] else 1]
    return [Fed(shapes[0]), Fed(shapes[1]) if flag(random) else ones(*shapes[1])], inner
