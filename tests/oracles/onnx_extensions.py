"""ONNX Runtime's further operators, the classical models, and operators on text."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
from onnx_cases import Case, cases
from trials import Trial

RUNTIME = "com.microsoft"
CLASSICAL = "ai.onnx.ml"


@cases("Gelu QuickGelu FastGelu ScaledSiLU Trilu", RUNTIME)
def unary(c: Case) -> Trial:
    return c.run(c.data(c.shape(2)))


@cases("BiasGelu BranchwiseRMSNorm", RUNTIME)
def with_vector(c: Case) -> Trial:
    shape = c.shape(3)
    return c.run(c.data(shape), c.weight(shape[-1:]) if c.type == "BiasGelu" else None)


@cases("GatedRMSNorm", RUNTIME)
def gated_norm(c: Case) -> Trial:
    shape = c.shape(2)
    return c.run(c.data(shape), c.weight(shape[-1:]), c.data(shape))


@cases("SkipLayerNormalization SkipSimplifiedLayerNormalization", RUNTIME)
def skip_norm(c: Case) -> Trial:
    shape, dtype = c.shape(2, 3), c.pick("float32", "float16")
    return c.run(c.data(shape, dtype), c.data(shape, dtype), c.weight(shape[-1:], dtype), outputs=c.pick(1, 4))


@cases("EmbedLayerNormalization", RUNTIME)
def embed(c: Case) -> Trial:
    tables = [c.weight([9, 4]), c.weight([8, 4]), None, c.weight([4]), c.weight([4])]
    return c.run(c.data(c.shape(2, 2), "int32"), None, *tables, outputs=c.number(2, 3))


@cases("QEmbedLayerNormalization", RUNTIME)
def embed_codes(c: Case) -> Trial:
    tables = [c.weight(shape, "uint8") if shape else None for shape in ([9, 4], [8, 4], None, [4], [4], None)]
    scale, zero = c.scale_and_zero("uint8")
    parts = [scale, scale, None, scale, scale, zero, zero, None, zero, zero]
    return c.run(c.data(c.shape(2, 2), "int32"), None, *tables, *parts, outputs=2)


@cases("QLinearLeakyRelu QLinearSigmoid QLinearSoftmax", RUNTIME)
def unary_on_codes(c: Case) -> Trial:
    dtype = c.pick("uint8", "int8")
    codes = c.scale_and_zero(dtype)
    return c.run(c.data(c.shape(), dtype), *codes, *codes, opset=13 if c.type == "QLinearSoftmax" else None)


@cases("QLinearAdd QLinearMul QLinearWhere", RUNTIME)
def binary_on_codes(c: Case) -> Trial:
    shape, dtype = c.shape(), c.pick("uint8", "int8")
    codes = c.scale_and_zero(dtype)
    inputs = [c.data(c.broadcastable(shape), dtype), *codes, c.data(c.broadcastable(shape), dtype), *codes, *codes]
    return c.run(*([c.data(c.broadcastable(shape), "bool")] if c.type == "QLinearWhere" else []), *inputs)


@cases("QLinearConcat", RUNTIME)
def concat_codes(c: Case) -> Trial:
    shape, dtype = c.shape(), c.pick("uint8", "int8")
    axis, codes = c.axis(len(shape)), c.scale_and_zero(dtype)
    inputs = list(codes)
    for _ in range(c.number(1, 3)):
        shape[axis] = c.number(1, 4)
        inputs += [c.data(shape, dtype), *codes]
    return c.run(*inputs, axis=axis)


@cases("GatherBlockQuantized", RUNTIME)
def gather_codes(c: Case) -> Trial:
    rows, bits, is_bytes = c.number(2, 5), c.pick(2, 4, 8), c.pick(True, False)
    nibbles = onnx.helper.tensor_dtype_to_np_dtype(c.pick(onnx.TensorProto.INT4, onnx.TensorProto.UINT4))
    table = c.weight([rows, 4 * bits], "uint8") if is_bytes else c.weight([rows, 32], nibbles)
    scales = c.weight([rows, 2], c.pick("float32", "float16"))
    axes: dict[str, Any] = {"gather_axis": 0 if is_bytes else c.number(0, 1), "quantize_axis": 1}
    return c.run(table, c.data(c.shape(0, 2), "int64"), scales, bits=bits if is_bytes else None, block_size=16, **axes)


@cases("ExpandDims", RUNTIME)
def expand_dims(c: Case) -> Trial:
    shape = c.shape()
    return c.run(c.data(shape), c.constant(c.axis(len(shape) + 1), "int32"))


@cases("Unique", RUNTIME)
def unique(c: Case) -> Trial:
    return c.run(c.data(c.shape(1, 1)), outputs=3)


@cases("MurmurHash3", RUNTIME)
def murmur(c: Case) -> Trial:
    return c.run(c.data(c.shape(), "int32"), positive=c.pick(0, 1, None))


@cases("NGramRepeatBlock", RUNTIME)
def block_repeats(c: Case) -> Trial:
    return c.run(c.data([2, c.number(2, 5)], "int64"), c.data([2, c.number(3, 9)]), ngram_size=2)


@cases("RegexFullMatch StringSplit StringNormalizer")
def text(c: Case) -> Trial:
    words = c.data(c.pick([3], [1, 4]), object)
    locale = "C" if c.type == "StringNormalizer" else None
    pattern = "a.*" if c.type == "RegexFullMatch" else None
    return c.run(words, pattern=pattern, locale=locale, outputs=2 if c.type == "StringSplit" else 1)


@cases("TfIdfVectorizer")
def count_terms(c: Case) -> Trial:
    grams: dict[str, Any] = {
        "min_gram_length": 1,
        "max_gram_length": 1,
        "max_skip_count": 0,
        "ngram_counts": [0],
        "mode": "TF",
    }
    return c.run(c.data(c.shape(1, 2), "int64"), pool_int64s=[1, 2], ngram_indexes=[c.number(1, 5), 0], **grams)


@cases("Binarizer Normalizer Scaler Imputer", CLASSICAL)
def prepare_features(c: Case) -> Trial:
    options: dict[str, dict[str, Any]] = {
        "Normalizer": {"norm": "MAX"},
        "Scaler": {"scale": [2.0], "offset": [1.0]},
        "Imputer": {"imputed_value_floats": [1.0], "replaced_value_float": 0.0},
    }
    return c.run(c.data(c.shape(1, 2), c.pick("float32", "float64")), **options.get(c.type, {}))


@cases("LabelEncoder CategoryMapper OneHotEncoder", CLASSICAL)
def encode(c: Case) -> Trial:
    options: dict[str, dict[str, Any]] = {
        "LabelEncoder": {"keys_int64s": [1], "values_floats": [2.0]},
        "CategoryMapper": {"cats_int64s": [1], "cats_strings": ["a"], "default_string": "", "default_int64": 0},
        "OneHotEncoder": {"cats_int64s": list(range(c.number(2, 5)))},
    }
    return c.run(c.data(c.shape(), "int64"), **options[c.type])


@cases("ArrayFeatureExtractor", CLASSICAL)
def pick_features(c: Case) -> Trial:
    return c.run(c.data(c.shape()), c.feed(np.zeros(c.shape(0, 2), "int64")))


@cases("FeatureVectorizer", CLASSICAL)
def join_features(c: Case) -> Trial:
    rows, widths = c.shape(0, 1), c.numbers(2, 1, 4)
    return c.run(*(c.data([*rows, width]) for width in widths), inputdimensions=widths)


def labels_of(c: Case, count: int, name_of_numbers: str) -> dict[str, Any]:
    return dict(c.pick({name_of_numbers: list(range(count))}, {"classlabels_strings": list("abcd"[:count])}))


@cases("LinearRegressor LinearClassifier", CLASSICAL)
def linear_model(c: Case) -> Trial:
    shape, count = c.shape(1, 2), c.number(1, 4)
    rows, macs = c.data(shape), int(np.prod(shape)) * count
    model: dict[str, Any] = {"coefficients": [1.0] * count * shape[-1], "intercepts": [0.0] * count}
    if c.type == "LinearRegressor":
        return c.run(rows, targets=count, macs=lambda _: macs, **model)
    return c.run(rows, outputs=2, macs=lambda _: macs, **model, **labels_of(c, max(count, 2), "classlabels_ints"))


@cases("SVMRegressor SVMClassifier", CLASSICAL)
def support_vectors(c: Case) -> Trial:
    shape = c.shape(1, 2)
    model: dict[str, Any] = {"kernel_type": "LINEAR", "kernel_params": [1.0, 0.0, 1.0], "rho": [0.0]}
    if c.type == "SVMRegressor":
        trial = c.run(c.data(shape), coefficients=[1.0] * shape[-1], n_supports=0, **model)
    else:
        labels = labels_of(c, 3, "classlabels_ints")
        trial = c.run(c.data(shape), coefficients=[1.0] * 3 * shape[-1], outputs=2, **model, **labels)
    trial.macs = None
    return trial


@cases("TreeEnsembleRegressor TreeEnsembleClassifier", CLASSICAL)
def trees(c: Case) -> Trial:
    count, leaves = c.number(2, 4), "target" if c.type.endswith("Regressor") else "class"
    model: dict[str, Any] = {f"nodes_{name}ids": [0] for name in ("tree", "node", "feature", "truenode", "falsenode")}
    model.update({f"{leaves}_{name}ids": [0] for name in ("tree", "node", "")})
    model.update({"nodes_modes": ["LEAF"], "nodes_values": [0.0], f"{leaves}_weights": [1.0]})
    rows = c.data(c.shape(1, 2))
    if leaves == "target":
        return c.run(rows, n_targets=count, **model)
    return c.run(rows, outputs=2, **model, **labels_of(c, count, "classlabels_int64s"))
