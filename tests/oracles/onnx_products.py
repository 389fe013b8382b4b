"""Matrix products, recurrent layers, attention and control flow, with ONNX Runtime's forms of them."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
from onnx_cases import Case, cases
from trials import Trial


@cases("""MatMul MatMulInteger QLinearMatMul com.microsoft:DynamicQuantizeMatMul com.microsoft:MatMulIntegerToFloat
    com.microsoft:MatMulInteger16""")
def multiply(c: Case) -> Trial:
    batch, inner = c.shape(0, 2), c.number(1, 6)
    left = c.pick([inner], *[[*c.broadcastable(batch), c.number(1, 5), inner]] * 3)
    right = c.pick([inner], *[[*c.broadcastable(batch), inner, c.number(1, 5)]] * 3)
    dtype = {"MatMul": "float32", "MatMulInteger16": "int16"}.get(c.type, c.pick("uint8", "int8"))
    scale, zero = c.scale_and_zero("uint8" if dtype == "float32" else dtype)
    a, b = c.data(left, "float32" if c.type == "DynamicQuantizeMatMul" else dtype), c.data(right, dtype)
    inputs = {
        "QLinearMatMul": [a, scale, zero, b, scale, zero, scale, zero],
        "DynamicQuantizeMatMul": [a, b, scale],
        "MatMulIntegerToFloat": [a, b, scale, scale],
    }.get(c.type, [a, b])
    return c.run(*inputs, macs=lambda y: y.size * inner)


@cases("Gemm com.microsoft:FusedGemm com.microsoft:QGemm")
def gemm(c: Case) -> Trial:
    rows, inner, columns = c.numbers(3, 1, 6)
    flags = {"transA": c.pick(0, 1, None), "transB": c.pick(0, 1, None)}
    dtype = "uint8" if c.type == "QGemm" else "float32"
    a = c.data([inner, rows] if flags["transA"] else [rows, inner], dtype)
    b = c.weight([columns, inner] if flags["transB"] else [inner, columns], dtype)
    codes = c.scale_and_zero("uint8")
    inputs = [a, *codes, b, *codes, None, *c.pick([], codes)] if c.type == "QGemm" else [a, b]
    activation = "Relu" if c.type == "FusedGemm" else None
    return c.run(*inputs, activation=activation, macs=lambda y: y.size * inner, **flags)


@cases("FusedMatMul TransposeMatMul", "com.microsoft")
def fused_multiply(c: Case) -> Trial:
    batch, (rows, inner, columns) = c.shape(1, 2), c.numbers(3, 1, 6)
    flags, inputs = {}, []
    for side, matrix in (("A", [rows, inner]), ("B", [inner, columns])):
        flags[f"trans{side}"] = c.maybe(1)
        flags[f"transBatch{side}"] = c.maybe(1) if c.type == "FusedMatMul" else None
        first, second = matrix[::-1] if flags[f"trans{side}"] else matrix
        inputs.append(c.data([first, *batch, second] if flags[f"transBatch{side}"] else [*batch, first, second]))
    return c.run(*inputs, macs=lambda y: y.size * inner, **flags)


@cases("MatMulNBits MatMulBnb4", "com.microsoft")
def multiply_packed(c: Case) -> Trial:
    inner, columns, block, bits = c.pick(32, 48, 64), c.number(1, 8), c.pick(16, 32), c.pick(2, 4, 8)
    blocks = -(-inner // block)
    rows = c.data([*c.shape(0, 2), inner])
    sizes = {"K": inner, "N": columns, "block_size": block}
    if c.type == "MatMulBnb4":
        parts = [c.weight([inner * columns // 2], "uint8"), c.weight([-(-inner * columns // block)])]
        return c.run(rows, *parts, quant_type=1, macs=lambda y: y.size * inner, **sizes)
    parts = [c.weight([columns, blocks, block * bits // 8], "uint8"), c.weight([columns, blocks])]
    return c.run(rows, *parts, bits=bits, macs=lambda y: y.size * inner, **sizes)


@cases("CDist", "com.microsoft")
def distances(c: Case) -> Trial:
    rows, inner, columns = c.numbers(3, 1, 6)
    return c.run(c.data([rows, inner]), c.data([columns, inner]), metric="euclidean", macs=lambda y: y.size * inner)


@cases("Einsum")
def einsum(c: Case) -> Trial:
    equation = c.pick("ij,jk->ik", "ij,jk", "bij, bjk -> bik", "...ij,...jk->...ik", "bhid,bhjd->bhij", "i,i", "ij->ji")
    sizes = {letter: c.number(1, 5) for letter in "ijkbhd."}
    terms = equation.replace(" ", "").replace("...", ".").split("->")[0].split(",")
    macs = int(np.prod([sizes[letter] for letter in set("".join(terms))])) if len(terms) == 2 else 0
    return c.run(
        *(c.data([sizes[letter] for letter in term]) for term in terms), equation=equation, macs=lambda _: macs
    )


@cases("RNN GRU LSTM com.microsoft:DynamicQuantizeLSTM")
def recurrent(c: Case) -> Trial:
    steps, batch, width, hidden = c.numbers(4, 1, 5)
    gates, direction = {"RNN": 1, "GRU": 3}.get(c.type, 4), c.pick("forward", "reverse", "bidirectional")
    ways = 2 if direction == "bidirectional" else 1
    parts = [c.weight([ways, gates * hidden, size]) for size in (width, hidden)]
    if c.domain:
        parts = [c.weight([ways, size, gates * hidden], "uint8") for size in (width, hidden)]
        parts += [None] * 5 + [c.weight([ways]), c.weight([ways], "uint8")] * 2
    macs = steps * batch * ways * gates * hidden * (width + hidden)
    rows = c.data([steps, batch, width])
    return c.run(rows, *parts, hidden_size=hidden, direction=direction, outputs=2 + gates // 4, macs=lambda _: macs)


@cases("Attention")
def attention(c: Case) -> Trial:
    batch, groups, queries, keys, size, value_size = c.numbers(6, 1, 4)
    heads, past, is_flat = groups * c.number(1, 2), c.pick(0, 3), c.pick(True, False)
    forms = [(heads, queries, size), (groups, keys, size), (groups, keys, value_size)]
    inputs: list[str | None] = [c.data([batch, n, h * d] if is_flat else [batch, h, n, d]) for h, n, d in forms]
    if past:
        inputs += [None, c.data([batch, groups, past, size]), c.data([batch, groups, past, value_size])]
    counts = {"q_num_heads": heads, "kv_num_heads": groups} if is_flat else {}
    macs = batch * heads * queries * (keys + past) * (size + value_size)
    return c.run(*inputs, outputs=c.pick(3, 4) if past else 1, macs=lambda _: macs, **counts)


@cases("Attention QAttention", "com.microsoft")
def projected_attention(c: Case) -> Trial:
    batch, length, heads, size, width = c.numbers(5, 1, 4)
    past = c.pick(0, 3)
    value_size = size if past or c.type == "QAttention" else c.number(1, 4)
    widths = [heads * size, heads * size, heads * value_size]
    dtype = "uint8" if c.type == "QAttention" else "float32"
    inputs = [c.data([batch, length, width], dtype), c.weight([width, sum(widths)], dtype), c.weight([sum(widths)])]
    inputs += [c.weight([]), c.weight([]), None, None, None] if c.type == "QAttention" else [None]
    inputs.append(c.data([2, batch, heads, past, size]) if past else None)
    macs = batch * length * (width * sum(widths) + heads * (length + past) * (size + value_size))
    given = widths if value_size != size else None
    return c.run(*inputs, num_heads=heads, qkv_hidden_sizes=given, outputs=2 if past else 1, macs=lambda _: macs)


@cases("MultiHeadAttention", "com.microsoft")
def multi_head(c: Case) -> Trial:
    batch, heads, queries, keys, size, value_size = c.numbers(6, 1, 4)
    form = c.pick("plain", "past", "heads")
    past = 3 if form == "past" else 0
    inputs: list[str | None] = [c.data([batch, queries, heads * size])]
    inputs += [
        c.data([batch, heads, keys, d] if form == "heads" else [batch, keys, heads * d]) for d in (size, value_size)
    ]
    if past:
        inputs += [None, None, None, c.data([batch, heads, past, size]), c.data([batch, heads, past, value_size])]
    macs = batch * heads * queries * (keys + past) * (size + value_size)
    return c.run(*inputs, num_heads=heads, outputs=1 if form == "heads" else c.pick(3, 4), macs=lambda _: macs)


@cases("DecoderMaskedMultiHeadAttention", "com.microsoft")
def attend_from_one_token(c: Case) -> Trial:
    batch, heads, past = c.numbers(3, 1, 4)
    inputs = [c.data([batch, 1, heads * 8]) for _ in range(3)]
    cache = [c.data([batch, heads, 7, 8]) for _ in range(2)]
    macs = batch * heads * (past + 1) * 16
    more = [None, None, *cache, c.constant([past], "int32")]
    return c.run(*inputs, *more, num_heads=heads, past_present_share_buffer=1, outputs=3, macs=lambda _: macs)


@cases("GroupQueryAttention", "com.microsoft")
def grouped(c: Case) -> Trial:
    groups, length, size = c.number(1, 2), c.number(1, 4), c.pick(8, 16)
    heads, past, spare = groups * c.number(1, 3), c.pick(0, 3), c.pick(0, 0, 5)
    inputs: list[str | None] = [c.data([1, length, count * size]) for count in (heads, groups, groups)]
    if c.number(0, 2) == 0:
        inputs = [c.data([1, length, (heads + 2 * groups) * size]), None, None]
    inputs += [c.data([1, groups, past + spare, size]) if past + spare else None for _ in range(2)]
    total = past + length
    is_stored = spare or c.pick(True, False)
    inputs += [
        c.constant([total - 1], "int32"),
        c.constant(total, "int32") if is_stored else c.feed(np.array(total, "i")),
    ]
    macs = heads * length * total * 2 * size
    return c.run(*inputs, num_heads=heads, kv_num_heads=groups, outputs=3, macs=lambda _: macs)


@cases("LinearAttention", "com.microsoft")
def linear_attention(c: Case) -> Trial:
    batch, length, size, value_size = c.numbers(4, 1, 4)
    heads, groups = c.pick((2, 2), (4, 2), (2, 4))
    inputs = [c.data([batch, length, width]) for width in (heads * size, groups * size, groups * value_size)]
    trial = c.run(*inputs, q_num_heads=heads, kv_num_heads=groups, update_rule="linear", outputs=2)
    trial.macs = None
    return trial


@cases("MoE QMoE", "com.microsoft")
def experts(c: Case) -> Trial:
    tokens, chosen, width, inner = c.number(1, 4), c.number(1, 2), 16, c.pick(16, 32)
    inputs: list[str | None] = [c.data([tokens, width]), c.data([tokens, 3])]
    bits = c.pick(4, 8) if c.type == "QMoE" else None
    for rows, columns in ((2 * inner, width), (width, inner)):
        if bits:
            inputs += [c.weight([3, rows, columns * bits // 8], "uint8"), c.weight([3, rows]), None]
        else:
            inputs += [c.weight([3, rows, columns]), None]
    gating: dict[str, Any] = {"activation_type": "swiglu", "swiglu_fusion": 1}
    macs = tokens * chosen * 3 * width * inner
    return c.run(*inputs, k=chosen, expert_weight_bits=bits, macs=lambda _: macs, **gating)


@cases("RotaryEmbedding com.microsoft:RotaryEmbedding")
def rotary(c: Case) -> Trial:
    batch, heads, length = c.numbers(3, 1, 4)
    rows, positions = c.data([batch, heads, length, 4]), c.data([batch, length], "int64")
    tables = [c.weight([8, 2]), c.weight([8, 2])]
    return c.run(rows, positions, *tables) if c.domain else c.run(rows, *tables, positions)


def body_of(text: str) -> onnx.GraphProto:
    return onnx.parser.parse_graph(text)


@cases("If")
def branch(c: Case) -> Trial:
    rows, is_taken = c.data([c.number(1, 4), 3]), c.pick(True, False)
    arms = {
        "then_branch": body_of(f"one () => (float[?, ?] a) {{ a = MatMul({rows}, {c.weight([3, 5])}) }}"),
        "else_branch": body_of(f"other () => (float[?, ?] b) {{ b = Concat<axis = 0>({rows}, {rows}) }}"),
    }
    return c.run(c.constant(is_taken, "bool"), macs=lambda y: y.size * 3 * is_taken, **arms)


@cases("Loop")
def loop(c: Case) -> Trial:
    rounds = c.number(1, 4)
    step = f"b = MatMul(a, {c.weight([3, 3])}) again = Identity(go) each = Neg(b)"
    body = body_of(
        f"round (int64 i, bool go, float[?, ?] a) => (bool again, float[?, ?] b, float[?, ?] each) {{{step}}}"
    )
    inputs = [c.constant(rounds), c.constant(c.maybe(True), "bool"), c.data([c.number(1, 4), 3])]
    return c.run(*inputs, body=body, outputs=2, macs=lambda y: rounds * y.size * 3)


@cases("Scan")
def scan(c: Case) -> Trial:
    rounds, axis = c.number(1, 4), c.number(0, 1)
    step = f"b = Add(a, row) each = MatMul(b, {c.weight([3, 2])})"
    body = body_of(f"round (float[?] a, float[?] row) => (float[?] b, float[?] each) {{ {step} }}")
    axes = {"scan_input_axes": [axis], "scan_output_axes": c.maybe([c.axis(2)])}
    rows = c.data([3, rounds] if axis else [rounds, 3])
    return c.run(c.data([3]), rows, body=body, num_scan_inputs=1, outputs=2, macs=lambda _: rounds * 6, **axes)
