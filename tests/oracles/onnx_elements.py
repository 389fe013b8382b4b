"""Standard operators that work element by element, reduce, or create tensors."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
from onnx_cases import Case, cases
from trials import Trial

TYPES = ("float32", "float16", "float64", "int32", "int64", "uint8", "int8", "bool")


def type_number(dtype: str) -> int:
    return int(onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


@cases("""Acos Acosh Asin Asinh Atan Atanh Celu Clip Cos Cosh Elu Erf Exp Gelu HardSigmoid HardSwish Hardmax LeakyRelu
    Log LogSoftmax Mish Reciprocal Relu Round Selu Shrink Sigmoid Sign Sin Sinh Softmax Softplus Softsign Tan
    Tanh ThresholdedRelu Trilu LpNormalization Abs Ceil Floor Neg Sqrt IsInf IsNaN Identity Shape Size NonZero
    Bernoulli RandomNormalLike RandomUniformLike OptionalHasElement  OptionalGetElement""")
def unary(c: Case) -> Trial:
    c.use_opset(13, 20)
    return c.run(c.data(c.shape(0), c.pick("float32", "float32", "float16", "float64")))


@cases("Affine ParametricSoftplus ScaledTanh Scale")
def with_factors(c: Case) -> Trial:
    c.opset = 9
    factors: dict[str, Any] = {"scale": 2.0} if c.type == "Scale" else {"alpha": 1.0, "beta": 2.0}
    return c.run(c.data(c.shape()), **factors)


@cases("Not BitwiseNot")
def negation(c: Case) -> Trial:
    return c.run(c.data(c.shape(0), "bool" if c.type == "Not" else c.pick("int32", "uint8")))


@cases("Add Sub Mul Div Pow Max Min Sum Mean PRelu Equal Greater Less GreaterOrEqual LessOrEqual Mod")
def binary(c: Case) -> Trial:
    c.use_opset(7, 12)
    shape, dtype = c.shape(0), c.pick("float32", "float32", "float64", "int32", "int64")
    first = shape if c.type == "PRelu" else c.broadcastable(shape)
    return c.run(c.data(first, dtype), c.data(c.broadcastable(shape), dtype))


@cases("And Or Xor BitwiseAnd BitwiseOr BitwiseXor BitShift StringConcat")
def binary_of_one_type(c: Case) -> Trial:
    shape = c.shape(0)
    dtype = "uint8" if c.type.startswith("Bit") else "bool"
    inputs = [c.data(c.broadcastable(shape), object if c.type == "StringConcat" else dtype) for _ in range(2)]
    return c.run(*inputs, direction="LEFT" if c.type == "BitShift" else None)


@cases("Where")
def where(c: Case) -> Trial:
    shape, dtype = c.shape(0), c.pick("float32", "int64")
    return c.run(*(c.data(c.broadcastable(shape), kind) for kind in ("bool", dtype, dtype)))


@cases("Cast")
def cast(c: Case) -> Trial:
    return c.run(c.data(c.shape(0), c.pick(*TYPES)), to=type_number(c.pick(*TYPES)))


@cases("BitCast")
def bit_cast(c: Case) -> Trial:
    return c.run(c.data(c.shape(0)), to=type_number(c.pick("int32", "uint32")))


@cases("CastLike")
def cast_like(c: Case) -> Trial:
    return c.run(c.data(c.shape(0), c.pick(*TYPES)), c.data(c.shape(), c.pick(*TYPES)))


@cases("Dropout")
def dropout(c: Case) -> Trial:
    c.use_opset(7, 10, 12)
    return c.run(c.data(c.shape()), outputs=c.number(1, 2))


@cases("CumSum CumProd")
def cumulative(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), c.constant(c.axis(len(shape))), exclusive=c.maybe(1))


@cases("QuantizeLinear com.microsoft:QuantizeLinear")
def quantize(c: Case) -> Trial:
    dtype = c.pick("uint8", "int8", "int16", "uint16")
    scale, zero = c.scale_and_zero(dtype)
    return c.run(c.data(c.shape()), scale, c.maybe(zero), output_dtype=c.maybe(type_number(dtype)))


@cases("DequantizeLinear com.microsoft:DequantizeLinear")
def dequantize(c: Case) -> Trial:
    codes = c.data(c.shape(), c.pick("uint8", "int8", "int32"))
    return c.run(codes, c.constant(0.5, c.pick("float32", "float32", "float16")))


@cases("DynamicQuantizeLinear")
def dynamic_quantize(c: Case) -> Trial:
    return c.run(c.data(c.shape()), outputs=3)


@cases("LayerNormalization SimplifiedLayerNormalization RMSNormalization")
def layer_norm(c: Case) -> Trial:
    shape, dtype = c.shape(2), c.pick("float32", "float16", "float64")
    axis = c.axis(len(shape))
    most = {"LayerNormalization": 3, "SimplifiedLayerNormalization": 2}.get(c.type, 1)
    return c.run(c.data(shape, dtype), c.weight(shape[axis:], dtype), axis=axis, outputs=c.number(1, most))


@cases("BatchNormalization")
def batch_norm(c: Case) -> Trial:
    c.use_opset(9, 15)
    shape, training = c.shape(2), c.maybe(1)
    parameters = [c.weight(shape[1:2]) for _ in range(4)]
    return c.run(c.data(shape), *parameters, training_mode=training, outputs=3 if training else 1)


@cases("InstanceNormalization GroupNormalization")
def channel_norm(c: Case) -> Trial:
    shape, groups = c.shape(3), 1 if c.type == "GroupNormalization" else None
    return c.run(c.data(shape), c.weight(shape[1:2]), c.weight(shape[1:2]), num_groups=groups)


@cases("LRN MeanVarianceNormalization")
def image_norm(c: Case) -> Trial:
    return c.run(c.data(c.shape(4)), size=3 if c.type == "LRN" else None)


@cases("""ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMean ReduceSumSquare ReduceMax ReduceMin ReduceProd
    ReduceSum""")
def reduce(c: Case) -> Trial:
    shape = c.shape()
    axes, keepdims = c.maybe(c.axes(len(shape))), c.pick(0, 1, None)
    if c.use_opset(11) == 11:
        return c.run(c.data(shape), axes=axes, keepdims=keepdims)
    return c.run(c.data(shape), c.constant(axes or c.maybe([])), keepdims=keepdims, noop_with_empty_axes=c.maybe(1))


@cases("ArgMax ArgMin")
def arg_extreme(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), axis=c.maybe(c.axis(len(shape))), keepdims=c.pick(0, 1, None))


@cases("TopK")
def top(c: Case) -> Trial:
    shape = c.shape()
    axis = c.maybe(c.axis(len(shape)))
    count = c.number(1, shape[-1 if axis is None else axis])
    if c.use_opset(9) == 9:
        return c.run(c.data(shape), k=count, axis=axis, outputs=2)
    return c.run(c.data(shape), c.constant([count]), axis=axis, outputs=2)


@cases("Det com.microsoft:Inverse")
def square_matrices(c: Case) -> Trial:
    return c.run(c.data([*c.shape(0, 2), 3, 3]))


@cases("Constant")
def constant(c: Case) -> Trial:
    return c.run(
        **c.pick({"value_int": 3}, {"value_floats": [1.0, 2.0]}, {"value_strings": ["a"]}, {"value_float": 1.0})
    )


@cases("ConstantOfShape")
def constant_of_shape(c: Case) -> Trial:
    value = onnx.numpy_helper.from_array(np.ones(1, c.pick(*TYPES)))
    return c.run(*c.add("Shape", c.data(c.shape(0))), value=c.maybe(value))


@cases("Shape")
def part_of_shape(c: Case) -> Trial:
    sizes = c.add("Shape", c.data(c.shape()), start=c.maybe(c.number(-5, 5)), end=c.maybe(c.number(-5, 5)))
    return c.finish(sizes + c.add("ConstantOfShape", *sizes))


@cases("Add Sub Mul Div Mod Max Min")
def arithmetic_on_shapes(c: Case) -> Trial:
    shape = c.shape()
    sizes = c.add(c.type, *c.add("Shape", c.data(shape)), c.constant(c.numbers(len(shape), -3, 4)))
    return c.finish(c.add("ConstantOfShape", *c.add("Abs", *sizes)))


@cases("RandomNormal RandomUniform")
def random_source(c: Case) -> Trial:
    c.opset = 21
    return c.run(shape=c.shape(), dtype=c.maybe(type_number("float64")))


@cases("EyeLike Multinomial")
def from_matrix(c: Case) -> Trial:
    c.opset = 21
    samples = c.maybe(4) if c.type == "Multinomial" else None
    return c.run(c.data(c.shape(2, 2)), dtype=c.maybe(type_number("int64")), sample_size=samples)


@cases("BlackmanWindow HammingWindow HannWindow")
def window(c: Case) -> Trial:
    return c.run(c.constant(c.number(2, 9)), output_datatype=c.maybe(type_number("float64")))


@cases("Range com.microsoft:Range")
def number_range(c: Case) -> Trial:
    dtype = c.pick("int64", "int32", "float32")
    step = c.pick(1, 2, -1, -3, *([0.1, 0.3, 0.25] if dtype == "float32" else []))
    return c.run(*(c.constant(value, dtype) for value in (c.number(-4, 4), c.number(-4, 9), step)))


@cases("OneHot")
def one_hot(c: Case) -> Trial:
    shape = c.shape()
    depth = c.constant(c.pick(4, [4]), c.pick("int64", "float32"))
    return c.run(c.data(shape, "int64"), depth, c.constant([0, 1], "float32"), axis=c.maybe(c.axis(len(shape) + 1)))


@cases("SoftmaxCrossEntropyLoss NegativeLogLikelihoodLoss")
def loss(c: Case) -> Trial:
    shape = [c.number(1, 4), 3, *c.shape(0, 2)]
    outputs = c.number(1, 2) if c.type.startswith("Softmax") else 1
    targets = c.data(shape[:1] + shape[2:], "int64")
    return c.run(c.data(shape), targets, reduction=c.pick("none", "sum", None), outputs=outputs)
