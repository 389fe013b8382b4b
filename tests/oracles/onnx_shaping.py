"""Standard operators that move, cut, join and pick elements, and sequences."""

from __future__ import annotations

import numpy as np
from onnx_cases import Case, cases
from trials import Trial


@cases("Reshape")
def reshape(c: Case) -> Trial:
    shape = c.shape(2)
    cut = c.number(1, len(shape) - 1)
    target = [c.pick(0, size) for size in shape[:cut]] + [c.pick(-1, int(np.prod(shape[cut:]))), *c.pick([], [1])]
    return c.run(c.data(shape), c.constant(target))


@cases("Flatten")
def flatten(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), axis=c.maybe(c.number(-len(shape), len(shape))))


@cases("Squeeze Unsqueeze")
def squeeze(c: Case) -> Trial:
    shape = c.shape()
    axes = c.axes(len(shape))
    if c.type == "Squeeze":
        for axis in axes:
            shape[axis] = 1
        axes = c.maybe(axes)
    return c.run(c.data(shape), axes=axes) if c.use_opset(11) == 11 else c.run(c.data(shape), c.constant(axes))


@cases("Transpose")
def transpose(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), perm=c.maybe(c.chance.sample(range(len(shape)), len(shape))))


@cases("Expand")
def expand(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(c.broadcastable(shape)), c.constant(c.broadcastable(shape)))


@cases("Tile")
def tile(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), c.constant(c.numbers(len(shape), 0, 3)))


@cases("Pad com.microsoft:Pad")
def pad(c: Case) -> Trial:
    shape = c.shape()
    if c.use_opset(7, 13) == 7 and not c.domain:
        return c.run(c.data(shape), pads=c.numbers(2 * len(shape), 0, 2))
    axes = c.maybe(c.axes(len(shape))) if c.opset > 13 and not c.domain else None
    return c.run(c.data(shape), c.constant(c.numbers(2 * len(axes or shape), -1, 3)), None, c.constant(axes))


@cases("CenterCropPad")
def crop_or_pad(c: Case) -> Trial:
    shape = c.shape()
    axes = c.maybe(c.axes(len(shape)))
    return c.run(c.data(shape), c.constant(c.numbers(len(axes or shape), 1, 8)), axes=axes)


@cases("DepthToSpace SpaceToDepth")
def move_blocks(c: Case) -> Trial:
    block = c.number(1, 3)
    return c.run(c.data([2, 2 * block * block, block * c.number(1, 3), block * c.number(1, 3)]), blocksize=block)


@cases("Concat")
def concat(c: Case) -> Trial:
    shape = c.shape()
    axis = c.axis(len(shape))
    parts = []
    for _ in range(c.number(1, 3)):
        shape[axis] = c.number(0, 4)
        parts.append(c.data(shape))
    return c.run(*parts, axis=axis)


@cases("Split")
def split(c: Case) -> Trial:
    shape, sizes = c.shape(), c.numbers(c.number(1, 3), 1, 4)
    axis = c.axis(len(shape))
    shape[axis] = sum(sizes)
    given = c.maybe(sizes)
    if c.use_opset(11, 13) == 11:
        return c.run(c.data(shape), axis=axis, split=given, outputs=len(sizes))
    count = len(sizes) if c.opset > 13 and not given else None
    return c.run(c.data(shape), c.constant(given), axis=axis, num_outputs=count, outputs=len(sizes))


@cases("Slice DynamicSlice")
def cut(c: Case) -> Trial:
    shape = c.shape()
    axes = c.maybe(c.axes(len(shape)))
    count = len(axes or shape)
    far = (2**63 - 1, -(2**63), 2**31 - 1, -(2**31))
    starts, ends = ([c.pick(c.number(-8, 8), c.number(-3, 3), c.pick(*far)) for _ in range(count)] for _ in range(2))
    if c.type == "DynamicSlice":
        c.opset = 9
        return c.run(c.data(shape), *map(c.constant, (starts, ends, axes)))
    if c.use_opset(9, 13, 13) == 9:
        return c.run(c.data(shape), starts=starts, ends=ends, axes=axes)
    steps = c.maybe([c.pick(1, 2, -1, -2) for _ in range(count)])
    return c.run(c.data(shape), *map(c.constant, (starts, ends, axes, steps)))


@cases("Gather")
def gather(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), c.feed(np.zeros(c.shape(0, 2), "int64")), axis=c.maybe(c.axis(len(shape))))


@cases("GatherElements ScatterElements Scatter")
def by_element(c: Case) -> Trial:
    c.opset = 10 if c.type == "Scatter" else c.opset
    shape = c.shape()
    part = [c.number(1, size) for size in shape]
    updates = None if c.type == "GatherElements" else c.data(part)
    return c.run(c.data(shape), c.feed(np.zeros(part, "int64")), updates, axis=c.axis(len(shape)))


@cases("GatherND com.microsoft:GatherND")
def gather_slices(c: Case) -> Trial:
    shape = c.shape(2)
    batch = 0 if c.domain else c.number(0, 1)
    indices = np.zeros([*shape[:batch], *c.shape(0, 2), c.number(1, len(shape) - batch)], "int64")
    return c.run(c.data(shape), c.feed(indices), batch_dims=batch or None)


@cases("ScatterND")
def scatter_slices(c: Case) -> Trial:
    shape = c.shape()
    depth = c.number(1, len(shape))
    return c.run(c.data(shape), c.feed(np.zeros([1, depth], "int64")), c.data([1, *shape[depth:]]))


@cases("TensorScatter")
def update_cache(c: Case) -> Trial:
    return c.run(c.data([2, 3, 8, 4]), c.data([2, 3, c.number(1, 4), 4]))


@cases("ReverseSequence")
def reverse(c: Case) -> Trial:
    shape = c.shape(2)
    return c.run(c.data(shape), c.data(shape[1:2], "int64"))


@cases("Compress")
def compress(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), c.data([1], "bool"), axis=c.maybe(c.axis(len(shape))))


@cases("Unique")
def unique(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), axis=c.maybe(c.axis(len(shape))), outputs=4)


@cases("NonMaxSuppression")
def suppress(c: Case) -> Trial:
    return c.run(c.data([1, 5, 4]), c.data([1, 2, 5]), c.constant([3]))


@cases("SplitToSequence")
def split_to_sequence(c: Case) -> Trial:
    shape = c.shape()
    axis = c.axis(len(shape))
    sizes = c.pick(None, c.number(1, 3), [shape[axis] - 1, 1])
    items = c.add(c.type, c.data(shape), c.constant(sizes), axis=axis, keepdims=c.pick(0, 1, None))
    count = c.add("ConstantOfShape", *c.add("Unsqueeze", *c.add("SequenceLength", *items), c.constant([0])))
    return c.finish(c.add("SequenceAt", *items, c.constant(c.pick(0, -1))) + count)


@cases("SequenceConstruct SequenceEmpty")
def edit_sequence(c: Case) -> Trial:
    shape = c.shape()
    items = c.add(c.type, *([c.data(shape)] if c.type == "SequenceConstruct" else []))
    for _ in range(2):
        items = c.add("SequenceInsert", *items, c.data(shape), c.constant(c.maybe(0)))
    items = c.add("SequenceErase", *items, c.constant(c.maybe(0)))
    joined = c.add("ConcatFromSequence", *items, axis=c.axis(len(shape)), new_axis=c.maybe(1))
    return c.finish(joined + c.add("SequenceLength", *items))
