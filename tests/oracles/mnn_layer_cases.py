"""MNN's operators on images, and those with products."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np
from operator_cases import Case, Draw, Fed, count, flag, ints, ones, product_operands, reals, sizes


def images(random: Random, axes: int = 2, dtype: str = "float32") -> Fed:
    return Fed([random.randint(1, 2), 4, *sizes(random, axes, 6, 9)], dtype, "NC4HW4")


def window(random: Random, pad_key: str) -> dict[str, Any]:
    fields: dict[str, Any] = {pad_key: random.choice(["CAFFE", "CAFFE", "VALID", "SAME"])}
    for axis in "XY":
        fields.update({f"kernel{axis}": random.randint(2, 3), f"stride{axis}": random.randint(1, 3)})
    if flag(random):
        fields["pads"] = sizes(random, 4, 0, 1)
    elif fields[pad_key] == "CAFFE" or pad_key == "padMode":
        fields.update(padX=random.randint(0, 1), padY=random.randint(0, 1))
    return fields


def convolution(is_depthwise: bool = False, is_transposed: bool = False, dtype: str = "float32") -> Draw:
    def draw(random: Random) -> Case:
        subject, channels = images(random, 2, dtype), 4 if is_depthwise else random.randint(1, 6)
        common = dict(window(random, "padMode"), outputCount=channels, inputCount=4, dilateY=random.randint(1, 2))
        common["group"] = 4 if is_depthwise else 1
        kernel = [common["kernelY"], common["kernelX"]]
        shape = (
            [4, channels // common["group"], *kernel] if is_transposed else [channels, 4 // common["group"], *kernel]
        )
        inputs: list[Any] = [subject]
        parameters: dict[str, Any] = {"common": common}
        if dtype == "int8":
            codes = {"weight": [1] * count(shape), "bias": [0] * channels, "scale": [1.0] * channels}
            parameters["symmetricQuan"] = codes
        elif random.random() < 0.3:
            inputs += [Fed(shape, layout="NCHW"), ones(channels)][: random.randint(1, 2)]
        else:
            parameters.update(weight=[1.0] * count(shape), bias=[0.0] * channels)
        if not is_transposed:
            return Case(inputs, parameters, macs=lambda result: count(result) * count(shape[1:]))
        if random.random() < 0.3:
            common["hasOutputShape"] = True
            inputs.append(ints([subject.shape[0], *(2 * size for size in subject.shape[2:]), channels]))
        elif flag(random):
            common["outPads"] = sizes(random, 2, 0, 1)
        return Case(inputs, parameters, macs=lambda _: count(subject.shape) * count(shape[1:]))

    return draw


def dilation(random: Random) -> Case:
    common = dict(window(random, "padMode"), outputCount=4, dilateX=random.randint(1, 2))
    weight = [1.0] * (4 * common["kernelX"] * common["kernelY"])
    return Case([images(random)], {"common": common, "weight": weight}, macs=lambda _: 0)


def window_3d(random: Random, pad_key: str) -> dict[str, Any]:
    fields = {"kernels": sizes(random, 3, 2, 3), "strides": sizes(random, 3, 1, 2)}
    mode = random.choice(["CAFFE", "CAFFE", "VALID", "SAME"])
    return {**fields, "pads": sizes(random, random.choice([3, 6]), 0, 1), pad_key: mode}


def convolution_3d(is_transposed: bool) -> Draw:
    def draw(random: Random) -> Case:
        subject = images(random, 3)
        common = dict(window_3d(random, "padMode"), dilates=sizes(random, 3, 1, 2), inputCount=4, outputCount=3)
        if is_transposed and flag(random):
            common["outPads"] = sizes(random, 3, 0, 1)
        kernel = count(common["kernels"])
        parameters = {"common": common, "weight": [1.0] * (12 * kernel), "bias": [0.0] * 3}
        if is_transposed:
            return Case([subject], parameters, macs=lambda _: count(subject.shape) * 3 * kernel)
        return Case([subject], parameters, macs=lambda result: count(result) * 4 * kernel)

    return draw


def pooling(random: Random) -> Case:
    fields = dict(window(random, "padType"), isGlobal=random.random() < 0.2, ceilModel=flag(random))
    fields.update(type=random.choice(["MAXPOOL", "AVEPOOL"]), kernelX=random.choice([2, 3, 12]))
    return Case([images(random)], fields, 2 if fields["type"] == "MAXPOOL" and flag(random) else 1)


def interpolation(axes: int) -> Draw:
    def draw(random: Random) -> Case:
        subject, names = images(random, axes), ["Depth", "Height", "Width"][-axes:]
        target, factors = sizes(random, axes, 3, 12), [random.choice([0.5, 1.3, 1.5, 2]) for _ in names]
        fields: dict[str, Any] = {f"{name.lower()}Scale": factor for name, factor in zip(names, factors)}
        fields["resizeType"] = 1
        seconds = [ints(target), reals(target), ints([*subject.shape[:2], *target]), reals([1, 1, *factors])]
        if flag(random):
            return Case([subject, random.choice(seconds)], fields)
        fields.update({f"output{name}": size for name, size in zip(names[: random.choice([0, 1, axes])], target)})
        return Case([subject], fields)

    return draw


def product(*flip_names: str) -> Draw:
    def draw(random: Random) -> Case:
        flips = [flag(random), flag(random)]
        operands, inner = product_operands(random, flips)
        return Case(operands, dict(zip(flip_names, flips)), macs=lambda result: count(result) * inner)

    return draw


def inner_product(random: Random) -> Case:
    rows, inner, columns = sizes(random, 3)
    fields = {"outputCount": columns, "biasTerm": 1, "weight": [1.0] * (inner * columns), "bias": [0.0] * columns}
    return Case([Fed([rows, inner], layout="NC4HW4")], fields, macs=lambda _: rows * inner * columns)


def recurrent(gates: int, states: int) -> Draw:
    def draw(random: Random) -> Case:
        (steps, batch, size, hidden), directions = sizes(random, 4), random.randint(1, 2)
        weights = [ones(directions, gates * hidden, *last) for last in ([size], [hidden], [])]
        inputs = [Fed([steps, batch, size]), *weights, *[ones(directions, batch, hidden)] * states]
        macs = steps * batch * (weights[0].size + weights[1].size)
        return Case(inputs, {"outputCount": hidden}, states + 1, lambda _: int(macs))

    return draw


def gated_recurrent(random: Random) -> Case:
    (steps, batch, size, hidden), directions = sizes(random, 4), random.randint(1, 2)
    matrices = [ones(size + hidden, 2 * hidden), ones(size + hidden, hidden)]
    weights = [matrices[0], ones(1, 2 * hidden), matrices[1], ones(1, hidden), ones(1, hidden)] * directions
    fields = {"numUnits": hidden, "isBidirectionalRNN": directions == 2, "keepAllOutputs": flag(random)}
    macs = steps * batch * directions * sum(matrix.size for matrix in matrices)
    outputs = random.randint(1, 2) if fields["keepAllOutputs"] else 1
    return Case([Fed([steps, batch, size]), *weights], fields, outputs, lambda _: int(macs))


def attention(random: Random) -> Case:
    length, shared, size = random.randint(2, 6), random.randint(1, 2), random.choice([8, 16])
    heads = shared * random.randint(1, 2)
    inputs = [Fed([1, length, each, size]) for each in (heads, shared, shared)] + [ones(1, 1, length, length)]
    fields = {"kv_cache": flag(random), "output_c4": flag(random)}
    return Case(inputs, fields, macs=lambda _: 2 * heads * length * length * size)


def fused_attention(is_cross: bool) -> Draw:
    def draw(random: Random) -> Case:
        batch, length, other, size = sizes(random, 4)
        inputs = [Fed([batch, length, size]), Fed([batch, other, 2 * size])]
        macs = 2 * batch * length * (other if is_cross else length) * size
        return Case(inputs if is_cross else [Fed([batch, length, 3 * size])], {"heads": 1}, macs=lambda _: macs)

    return draw


def rotary(random: Random) -> Case:
    length = random.randint(1, 5)
    inputs = [Fed([length, heads * 8, 1, 1], layout="NC4HW4") for heads in (4, 2)] + [ones(1, length, 1, 8)] * 2
    return Case(inputs, {"num_head": 4, "kv_num_head": 2, "head_dim": 8}, 2)


def regions(random: Random) -> Case:
    boxes = np.tile(reals([0, 0, 0, 3, 3]), (random.randint(1, 4), 1))
    fields = {"pooledWidth": random.randint(1, 3), "pooledHeight": random.randint(1, 3), "spatialScale": 1.0}
    return Case([images(random), boxes], fields)


def grid_sample(random: Random) -> Case:
    axes = random.randint(2, 3)
    subject = images(random, axes)
    return Case([subject, Fed([subject.shape[0], *sizes(random, axes), axes], layout="NCHW")])


def crop_and_resize(random: Random) -> Case:
    return Case([Fed(sizes(random, 4), layout="NHWC"), ones(3, 4), ints([0, 0, 0]), ints(sizes(random, 2))])


LAYER_CASES: dict[str, tuple[str, Draw]] = {
    "Convolution": ("Convolution2D", convolution()),
    "ConvolutionDepthwise": ("Convolution2D", convolution(is_depthwise=True)),
    "ConvInt8": ("Convolution2D", convolution(dtype="int8")),
    "DepthwiseConvInt8": ("Convolution2D", convolution(is_depthwise=True, dtype="int8")),
    "Deconvolution": ("Convolution2D", convolution(is_transposed=True)),
    "DeconvolutionDepthwise": ("Convolution2D", convolution(is_depthwise=True, is_transposed=True)),
    "Dilation2D": ("Convolution2D", dilation),
    "Convolution3D": ("Convolution3D", convolution_3d(False)),
    "ConvTranspose3D": ("Convolution3D", convolution_3d(True)),
    "Pooling": ("Pool", pooling),
    "Pooling3D": ("Pool3D", lambda r: Case([images(r, 3)], dict(window_3d(r, "padType"), isGlobal=r.random() < 0.2))),
    "Interp": ("Interp", interpolation(2)),
    "Interp3D": ("Interp", interpolation(3)),
    "Resize": ("Resize", lambda r: Case([images(r)], {"xScale": r.choice([0.5, 1.3, 2]), "yScale": 1.5})),
    "ROIAlign": ("RoiParameters", regions),
    "ROIPooling": ("RoiParameters", regions),
    "GridSample": ("GridSample", grid_sample),
    "CropAndResize": ("CropAndResize", crop_and_resize),
    "MatMul": ("MatMul", product("transposeA", "transposeB")),
    "BatchMatMul": ("BatchMatMulParam", product("adjX", "adjY")),
    "InnerProduct": ("InnerProduct", inner_product),
    "LSTM": ("LSTM", recurrent(4, 2)),
    "RNN": ("LSTM", recurrent(1, 1)),
    "RNNSequenceGRU": ("RNNParam", gated_recurrent),
    "Attention": ("AttentionParam", attention),
    "RoPE": ("RoPEParam", rotary),
}

# Only GPUs compute these.
SHAPE_CASES: dict[str, tuple[str, Draw]] = {
    "FmhaV2": ("FmhaV2Param", fused_attention(False)),
    "Fmhca": ("FmhcaParam", fused_attention(True)),
    "SplitGeLU": ("", lambda r: Case([Fed([*sizes(r, 2), 8])])),
    "SeqLen2Spatial": ("", lambda r: Case([Fed(sizes(r, 3))] * 3)),
    "GroupNorm": ("GroupNorm", lambda r: Case([images(r)], {"group": 2, "gamma": [1.0] * 4, "beta": [0.0] * 4})),
}
