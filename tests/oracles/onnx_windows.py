"""Convolutions, pools and other operators on images and signals, with ONNX Runtime's forms of them."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx_cases import Case, cases
from trials import Trial


def window_of(c: Case, axes: int, has_dilations: bool = True) -> dict[str, Any]:
    mode = c.pick(None, None, "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER")
    return {
        "auto_pad": mode,
        "kernel_shape": c.numbers(axes, 1, 4),
        "strides": c.maybe(c.numbers(axes, 1, 3)),
        "dilations": c.maybe(c.numbers(axes, 1, 2)) if has_dilations else None,
        "pads": c.maybe(c.numbers(2 * axes, 0, 2)) if mode in (None, "NOTSET") else None,
    }


def image_shape(c: Case, channels: int, axes: int, is_last: bool = False) -> list[int]:
    sizes = c.numbers(axes, 3, 11)
    return [c.number(1, 2), *sizes, channels] if is_last else [c.number(1, 2), channels, *sizes]


@cases("Conv ConvInteger QLinearConv com.microsoft:FusedConv com.microsoft:QLinearConv")
def convolve(c: Case) -> Trial:
    axes, groups = c.number(1, 3), c.number(1, 3)
    window = window_of(c, axes)
    filters = [groups * c.number(1, 2), c.number(1, 3), *window["kernel_shape"]]
    window["kernel_shape"] = c.maybe(window["kernel_shape"])
    dtype = c.pick("uint8", "int8") if c.type in ("ConvInteger", "QLinearConv") else "float32"
    is_last = c.maybe(1) if c.domain and c.type == "QLinearConv" else None
    inputs = [c.data(image_shape(c, groups * filters[1], axes, bool(is_last)), dtype), c.weight(filters, dtype)]
    if c.type == "QLinearConv":
        codes = c.scale_and_zero(dtype)
        inputs = [inputs[0], *codes, inputs[1], *codes, *codes]
    each = int(np.prod(filters[1:]))
    return c.run(*inputs, group=groups, channels_last=is_last, macs=lambda y: y.size * each, **window)


@cases("DeformConv")
def deform(c: Case) -> Trial:
    size, kernel = c.number(4, 7), c.number(1, 3)
    offsets = c.data([1, 2 * kernel * kernel, size - kernel + 1, size - kernel + 1])
    filters = c.weight([3, 2, kernel, kernel])
    return c.run(c.data([1, 2, size, size]), filters, offsets, macs=lambda y: y.size * 2 * kernel * kernel)


@cases("ConvTranspose com.microsoft:ConvTransposeWithDynamicPads")
def deconvolve(c: Case) -> Trial:
    axes, groups = c.number(1, 2), c.number(1, 2)
    window = window_of(c, axes)
    filters = [groups * c.number(1, 2), c.number(1, 3), *window["kernel_shape"]]
    shape = image_shape(c, filters[0], axes)
    inputs = [c.data(shape), c.weight(filters)]
    if c.domain:
        inputs.append(c.constant(window.pop("pads") or [0] * 2 * axes))
    elif c.number(0, 3) == 0:
        window["output_shape"] = [size * stride for size, stride in zip(shape[2:], window["strides"] or [1] * axes)]
    extra = c.maybe([c.number(0, stride - 1) for stride in window["strides"] or [1] * axes])
    macs = int(np.prod(shape) * np.prod(filters[1:]))
    return c.run(*inputs, group=groups, output_padding=extra, macs=lambda _: macs, **window)


@cases("MaxPool AveragePool LpPool")
def pool(c: Case) -> Trial:
    axes, opset = c.number(1, 3), c.use_opset(12, 19)
    outputs = c.number(1, 2) if c.type == "MaxPool" else 1
    window = window_of(c, axes, opset > 12 or c.type == "MaxPool")
    return c.run(c.data(image_shape(c, 2, axes)), ceil_mode=c.maybe(1), outputs=outputs, **window)


@cases("NhwcMaxPool", "com.microsoft")
def pool_channels_last(c: Case) -> Trial:
    axes = c.number(1, 3)
    return c.run(c.data(image_shape(c, 2, axes, True), "uint8"), ceil_mode=c.maybe(1), **window_of(c, axes))


@cases("QLinearAveragePool QLinearGlobalAveragePool", "com.microsoft")
def pool_codes(c: Case) -> Trial:
    axes, dtype, is_last = c.number(1, 3), c.pick("uint8", "int8"), c.maybe(1)
    window = {} if "Global" in c.type else {**window_of(c, axes, False), "ceil_mode": c.maybe(1)}
    image = c.data(image_shape(c, 2, axes, bool(is_last)), dtype)
    return c.run(image, *c.scale_and_zero(dtype), *c.scale_and_zero(dtype), channels_last=is_last, **window)


@cases("GlobalAveragePool GlobalMaxPool GlobalLpPool")
def pool_all(c: Case) -> Trial:
    c.use_opset(13)
    return c.run(c.data(c.shape(3, 5)))


@cases("ImageScaler")
def scale_image(c: Case) -> Trial:
    c.opset = 9
    return c.run(c.data(image_shape(c, 2, 2)), bias=[0.0, 1.0])


@cases("MaxUnpool")
def unpool(c: Case) -> Trial:
    shape = image_shape(c, 2, 2)
    wanted = c.maybe([*shape[:2], 40, 40])
    inputs = [c.data(shape), c.data(shape, "int64"), c.constant(wanted)]
    return c.run(*inputs, kernel_shape=[3, 2], strides=c.maybe([2, 3]), pads=c.maybe([1, 0, 0, 1]))


@cases("Col2Im")
def fold(c: Case) -> Trial:
    image, block = c.numbers(2, 3, 6), c.numbers(2, 1, 3)
    windows = (image[0] - block[0] + 1) * (image[1] - block[1] + 1)
    return c.run(c.data([2, c.number(1, 3) * block[0] * block[1], windows]), c.constant(image), c.constant(block))


def scales_of(c: Case, count: int) -> list[float]:
    return [c.pick(0.5, 1.0, 2.0, 1.5, 0.6, 1 / 3, 1.7, 3.0) for _ in range(count)]


@cases("Upsample")
def upsample(c: Case) -> Trial:
    c.opset = c.pick(7, 9)
    image, scales = c.data(image_shape(c, 2, 2)), [1.0, 1.0, c.pick(1.5, 2.0, 1.7), c.pick(1.0, 3.0)]
    return c.run(image, scales=scales) if c.opset == 7 else c.run(image, c.constant(scales, "float32"))


@cases("Resize")
def resize_by_scales(c: Case) -> Trial:
    image, opset = c.data(image_shape(c, 2, 2)), c.use_opset(10, 11, 13)
    axes = c.maybe(c.pick([2, 3], [-1, 2])) if opset > 13 else None
    scales = c.constant(([] if axes else [1, 1]) + scales_of(c, 2), "float32")
    if opset == 10:
        return c.run(image, scales)
    return c.run(image, c.constant([], "float32"), scales, axes=axes)


@cases("Resize")
def resize_to_sizes(c: Case) -> Trial:
    shape, opset = image_shape(c, 2, 2), c.use_opset(11)
    axes = c.maybe([2, 3]) if opset > 11 else None
    policy = c.pick(None, "not_larger", "not_smaller") if axes else None
    empty = c.constant([], "float32") if opset == 11 else None
    sizes = c.constant(([] if axes else shape[:2]) + c.numbers(2, 2, 15))
    return c.run(c.data(shape), empty, empty, sizes, axes=axes, keep_aspect_ratio_policy=policy)


@cases("GridSample com.microsoft:GridSample")
def sample(c: Case) -> Trial:
    shape = image_shape(c, 3, 2)
    return c.run(c.data(shape), c.data([shape[0], *c.shape(2, 2), 2]))


@cases("AffineGrid")
def grid(c: Case) -> Trial:
    axes = c.number(2, 3)
    return c.run(c.data([2, axes, axes + 1]), c.constant([2, 3, *c.numbers(axes, 2, 5)]))


@cases("RoiAlign MaxRoiPool com.microsoft:CropAndResize")
def regions(c: Case) -> Trial:
    c.use_opset(16)
    image, count = c.data([2, 3, 8, 9]), c.number(1, 4)
    if c.type == "MaxRoiPool":
        return c.run(image, c.data([count, 5]), pooled_shape=c.numbers(2, 1, 3))
    if c.domain:
        return c.run(image, c.data([count, 4]), c.data([count], "int32"), c.constant(c.numbers(2, 1, 3), "int32"))
    return c.run(image, c.data([count, 4]), c.data([count], "int64"), output_height=c.maybe(2), output_width=c.maybe(3))


@cases("DFT")
def transform(c: Case) -> Trial:
    shape = [2, *c.numbers(c.number(1, 2), 2, 9), c.number(1, 2)]
    inputs = [c.data(shape), c.constant(c.maybe(c.number(2, 9)))]
    axis, flags = c.maybe(c.pick(1, -2)), {"onesided": c.maybe(1), "inverse": c.maybe(1)}
    return c.run(*inputs, axis=axis, **flags) if c.use_opset(17) == 17 else c.run(*inputs, c.constant(axis), **flags)


@cases("STFT")
def transform_frames(c: Case) -> Trial:
    length = c.number(3, 9)
    window = c.maybe(c.weight([length]))
    signal = c.data([2, c.number(10, 40), *c.pick([], [1])])
    given = c.constant(c.maybe(length) if window else length)
    return c.run(signal, c.constant(c.number(1, 5)), window, given, onesided=c.pick(0, 1, None))


@cases("MelWeightMatrix")
def mel(c: Case) -> Trial:
    edges = [c.constant(hertz, "float32") for hertz in (0, 4000)]
    return c.run(*map(c.constant, (c.number(2, 8), c.number(15, 32), 16000)), *edges)


@cases("CausalConvWithState", "com.microsoft")
def causal(c: Case) -> Trial:
    kernel, shape = c.number(2, 4), c.shape(3, 3)
    inputs = [c.data(shape), c.weight([shape[1], 1, kernel])]
    return c.run(*inputs, dilation=c.maybe(2), channels_last=c.maybe(0), outputs=2, macs=lambda y: y.size * kernel)


@cases("UnfoldTensor", "com.microsoft")
def unfold(c: Case) -> Trial:
    return c.run(c.data(c.numbers(3, 3, 9)), dim=c.maybe(c.axis(3)), size=c.number(1, 3), step=c.maybe(2))


@cases("Conv MaxPool AveragePool GlobalMaxPool GlobalAveragePool Upsample", "com.microsoft.nchwc")
def blocked(c: Case) -> Trial:
    is_last = c.maybe(1)
    image = c.add(f"{c.domain}:ReorderInput", c.data(image_shape(c, 16, 2, bool(is_last))), channels_last=is_last)
    attributes: dict[str, Any] = {} if "Global" in c.type else window_of(c, 2, c.type != "AveragePool")
    filters, each = None, 0
    if c.type == "Conv":
        filters, each = c.weight([16, 16, *attributes["kernel_shape"]]), 16 * int(np.prod(attributes["kernel_shape"]))
    elif c.type == "Upsample":
        attributes = {"scales": [1, 1, *c.numbers(2, 1, 3)]}
    result = c.add(f"{c.domain}:{c.type}", *image, filters, **attributes)
    plain = c.add(f"{c.domain}:ReorderOutput", *result, channels=c.number(9, 16), channels_last=c.maybe(1))
    return c.finish(result + image + plain, lambda y: y.size * each)
