#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {

namespace {

/// The sizes of attention over heads. Those of keys and values are for one head.
struct Heads {
    Extent batch;
    Extent count;
    Extent queries;
    Extent keys;
    Extent keySize;
    Extent valueSize;

    /// Every score is counted, whatever a mask hides.
    Extent work() const { return batch * count * queries * keys * (keySize + valueSize); }
};

Extent soleElementOf(const Fact& fact) {
    return fact.elements() != nullptr && fact.elements()->size() == 1 ? fact.elements()->front().whole : Extent();
}

Extents shapeOfRank(const Fact& fact, std::size_t rank) {
    Extents shape = fact.shape.value_or(Extents(rank));
    need(shape.size() == rank);
    return shape;
}

/// One matrix projects the subject to queries, keys and values. The past is [2, batch, heads, length, size].
void projectedAttention(Call& call) {
    call.macs = Extent();
    const Extents input = shapeOfRank(call.subject(), 3);
    const Extents weights = shapeOfRank(call.weight(), 2);
    const Extents widths = call.has("widths") ? call.extents("widths") : Extents(3, floorDivide(weights[1], 3));
    need(widths.size() == 3);
    call.output().shape = {input[0], input[1], widths[2]};
    const Extent count = call.integer("num_heads");
    Heads heads{input[0], count, input[1], input[1], floorDivide(widths[0], count), floorDivide(widths[2], count)};
    Extent stored = heads.keys;
    if (call.has("past")) {
        const Extents past = call.extents("past");
        need(past.size() == 5);
        const bool isShared = call.flag("past_present_share_buffer");
        heads.keys = heads.keys + (isShared ? productOf(call.extents("past_length")) : past[3]);
        stored = isShared ? past[3] : heads.keys;
    }
    call.output(1).shape = {2, heads.batch, count, stored, heads.keySize};
    call.macs = input[0] * input[1] * productOf(weights) + heads.work();
}

/// Keys and values can be packed with the queries or with each other, or be split into heads already.
Heads headsOfPackedInputs(const Call& call) {
    const Extents& query = shapeIn(call.subject());
    need(query.size() == 3 || query.size() == 5);
    const Extent count = call.integer("num_heads");
    if (!call.hasInput(1)) {
        const Extent size = query.size() == 5 ? query[4] : floorDivide(query[2], count * 3);
        return {query[0], count, query[1], query[1], size, size};
    }
    const Extents& key = shapeIn(call.input(1));
    need(query.size() == 3 && key.size() >= 3);
    const Extent size = floorDivide(query[2], count);
    Heads heads{query[0], count, query[1], key[key.size() == 4 ? 2 : 1], size, size};
    if (call.hasInput(2)) {
        const Extents& value = shapeIn(call.input(2));
        need(value.size() == 3 || value.size() == 4);
        heads.valueSize = value.size() == 4 ? value[3] : floorDivide(value[2], count);
    }
    return heads;
}

/// With a "past_length", the past is a buffer that is only partly filled.
void multiHeadAttention(Call& call) {
    call.macs = Extent();
    call.output().shape = Extents(3);
    Heads heads = headsOfPackedInputs(call);
    call.output().shape = {heads.batch, heads.queries, heads.count * heads.valueSize};
    Extent stored = heads.keys;
    if (call.has("past")) {
        const Extents past = call.extents("past");
        need(past.size() == 4);
        heads.keys = heads.keys + (call.has("past_length") ? productOf(call.extents("past_length")) : past[2]);
        stored = call.has("past_length") ? past[2] : heads.keys;
    }
    call.output(1).shape = {heads.batch, heads.count, stored, heads.keySize};
    call.output(2).shape = {heads.batch, heads.count, stored, heads.valueSize};
    call.output(3).shape = {heads.batch, heads.count, heads.queries, heads.keys};
    call.macs = heads.work();
}

/// Without keys, the subject holds them and the values too. The cache grows unless a known total length fits into it.
void groupedAttention(Call& call) {
    call.macs = Extent();
    const Extents query = shapeOfRank(call.subject(), 3);
    const Extent count = call.integer("num_heads");
    const Extent groups = call.integer("kv_num_heads");
    const Extent size = floorDivide(query[2], call.hasInput(1) ? count : count + groups * 2);
    call.output().shape = {query[0], query[1], count * size};
    const Extent added = call.hasInput(1) ? shapeOfRank(call.input(1), 3)[1] : query[1];
    Extents cache = call.hasInput(3) ? shapeOfRank(call.input(3), 4) : Extents{query[0], groups, 0, size};
    const Extent total = soleElementOf(call.input(call.integer("total_length_input")));
    const Extent keys = total.isNamed() ? total : cache[2] + added;
    const bool isWindow = call.flag("sliding_window_cache");
    cache[2] = isWindow ? cache[2] : maximum(cache[2], keys);
    call.output(1).shape = call.output(2).shape = cache;
    need(!isWindow);
    call.output(3).shape = {query[0], count, query[1], keys};
    if (!call.flag("is_sparse")) {
        call.macs = Heads{query[0], count, query[1], keys, size, size}.work();
    }
}

/// Inputs are [batch, length, heads × size]. The work depends on how a runtime cuts the sequence, so it is not counted.
void linearAttention(Call& call) {
    call.macs = Extent();
    const Extents query = shapeOfRank(call.subject(), 3);
    const Extent queryHeads = call.integer("q_num_heads");
    const Extent stateHeads = call.flag("v_num_heads") ? call.integer("v_num_heads") : call.integer("kv_num_heads");
    const Extent keySize = floorDivide(query[2], queryHeads);
    const Extent valueSize = floorDivide(shapeOfRank(call.input(2), 3)[2], stateHeads);
    call.output().shape = {query[0], query[1], maximum(queryHeads, stateHeads) * valueSize};
    need(!call.flag("state_window"));
    call.output(1).shape = {query[0], stateHeads, keySize, valueSize};
    call.output(2).shape = {query[0], query[1], stateHeads, keySize, valueSize};
}

}  // namespace

Rules attentionRules() {
    static constexpr Rule rules[] = {
        {"projected_attention", projectedAttention,
         "weight widths num_heads past past_length past_present_share_buffer"},
        {"multi_head_attention", multiHeadAttention, "num_heads past past_length"},
        {"grouped_attention", groupedAttention,
         "num_heads kv_num_heads total_length_input sliding_window_cache is_sparse"},
        {"linear_attention", linearAttention, "q_num_heads kv_num_heads v_num_heads state_window"},
    };
    return rules;
}

}  // namespace netloupe::shapes
