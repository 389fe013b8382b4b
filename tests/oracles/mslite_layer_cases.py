"""MindSpore Lite's operators on images, and those with products."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np
from operator_cases import Case, Draw, Fed, count, flag, ints, ones, product_operands, reals, sizes


def images(random: Random) -> Fed:
    return Fed([random.randint(1, 2), *sizes(random, 2, 6, 9), 4])


def window(random: Random, stride_key: str, pad_key: str) -> dict[str, Any]:
    fields = {"format": "NHWC", "kernel_size": sizes(random, 2, 2, 3), stride_key: sizes(random, 2, 1, 3)}
    mode = random.choice(["PAD", "PAD", "SAME", "VALID"])
    return {**fields, "pad_mode": mode, pad_key: sizes(random, 4, 0, 1)}


def convolution(groups: list[int], has_products: bool = True) -> Draw:
    def draw(random: Random) -> Case:
        group, fields = random.choice(groups), window(random, "stride", "pad_list")
        weight = ones(4 if group == 4 else 6, *fields["kernel_size"], 4 // group)
        fields.update(group=group, dilation=sizes(random, 2, 1, 2), in_channel=4, out_channel=len(weight))
        inputs = [images(random), weight, ones(len(weight))][: random.randint(2, 3)]
        return Case(inputs, fields, macs=(lambda result: count(result) * weight[0].size) if has_products else None)

    return draw


def transposed_convolution(random: Random) -> Case:
    subject, group, fields = images(random), random.choice([1, 1, 4]), window(random, "stride", "pad_list")
    weight = ones(4, *fields["kernel_size"], 1 if group == 4 else 3)
    fields.update(group=group, dilation=sizes(random, 2, 1, 2), in_channel=4, out_channel=weight.shape[3] * group)
    if flag(random):
        fields["output_paddings"] = sizes(random, 2, 0, 1)
    return Case([subject, weight], fields, macs=lambda _: count(subject.shape) * weight[0].size)


def pooling(random: Random) -> Case:
    fields = dict(window(random, "strides", "pad"), round_mode=random.choice(["FLOOR", "CEIL"]))
    return Case([images(random)], {**fields, "global": random.random() < 0.25})


def resize(random: Random) -> Case:
    subject, target = images(random), sizes(random, 2, 3, 12)
    factors = [random.choice([0.5, 1.3, 1.5, 2]) for _ in target]
    seconds = [ints(target), reals(factors), ints([1, *target, 4]), reals([1, *factors, 1]), ints([2])]
    fields = {"format": "NHWC", "method": random.choice(["LINEAR", "NEAREST"])}
    if random.random() < 0.2:
        return Case([subject], dict(fields, new_height=target[0], new_width=target[1]))
    return Case([subject, random.choice(seconds)], fields)


def product(random: Random) -> Case:
    flips = [flag(random), flag(random)]
    operands, inner = product_operands(random, flips)
    return Case(operands, dict(zip(["transpose_a", "transpose_b"], flips)), macs=lambda result: count(result) * inner)


def fully_connected(random: Random) -> Case:
    shape, axis = sizes(random, 4), random.randint(1, 3)
    inner = count(shape[axis:])
    fields = {"use_axis": flag(random), "axis": axis, "has_bias": True}
    return Case([Fed(shape), ones(5, inner), ones(5)], fields, macs=lambda result: count(result) * inner)


def recurrent(gates: int, states: int) -> Draw:
    def draw(random: Random) -> Case:
        (steps, batch, size, hidden), directions = sizes(random, 4), random.randint(1, 2)
        weights = [ones(directions, gates * hidden, last) for last in (size, hidden)]
        inputs = [Fed([steps, batch, size]), *weights, ones(directions, 2 * gates * hidden)]
        inputs += [ones(directions, batch, hidden)] * states
        macs = steps * batch * (weights[0].size + weights[1].size)
        return Case(inputs, {"bidirectional": directions == 2}, states + 1, lambda _: int(macs))

    return draw


def regions(random: Random) -> Case:
    boxes = np.tile(reals([0, 0, 0, 3, 3]), (random.randint(1, 4), 1))
    return Case([images(random), boxes], {"pooled_h": random.randint(1, 3), "pooled_w": 2, "scale": 1.0})


LAYER_CASES: dict[str, Draw] = {
    "Conv2DFusion": convolution([1, 1, 2, 4]),
    "AdderFusion": convolution([1], has_products=False),
    "Conv2dTransposeFusion": transposed_convolution,
    "AvgPoolFusion": pooling,
    "MaxPoolFusion": pooling,
    "Resize": resize,
    "ROIPooling": regions,
    "CropAndResize": lambda r: Case([images(r), ones(3, 4), ints([0, 0, 0]), ints(sizes(r, 2))]),
    "MatMulFusion": product,
    "FullConnection": fully_connected,
    "LSTM": recurrent(4, 2),
    "GRU": recurrent(3, 1),
}
