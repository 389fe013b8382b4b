#include "core/layers/attention_heads.h"

#include "core/model/parameters.h"

namespace netloupe {
namespace {

std::optional<std::int64_t> countIn(const Node& node, std::string_view parameter) {
    const double count = scalarParameterOf(node, parameter).value_or(0);
    return count >= 1 && count < INT32_MAX ? std::optional(static_cast<std::int64_t>(count)) : std::nullopt;
}

std::optional<std::int64_t> numberOf(const Dimension& size) {
    return size.size > 0 ? std::optional(size.size) : std::nullopt;
}

bool differ(const Dimension& one, const Dimension& other) {
    return one.isNumber() && other.isNumber() && one.size != other.size;
}

class HeadFinder {
public:
    HeadFinder(const LayerFacts& facts, LayerId id) : facts_(facts), graph_(facts.graph()), id_(id) {}

    Shape shapeOf(ValueId value) const {
        return value != noValue ? facts_.typeOf(value).shape.value_or(Shape()) : Shape();
    }

    /// The layer's nodes that lead to the value through their data, from the last back.
    std::vector<NodeId> stepsBefore(ValueId value) const {
        constexpr std::size_t mostSteps = 24;
        std::vector<NodeId> steps;
        while (value != noValue && steps.size() < mostSteps && isWithin(graph_[value].producer)) {
            steps.push_back(graph_[value].producer);
            const Node& node = graph_[steps.back()];
            const bool isSecond =
                node.inputs.size() == 2 && node.inputs[1] != noValue && isWithin(graph_[node.inputs[1]].producer);
            value = isSecond ? node.inputs[1] : node.input(0);
        }
        return steps;
    }

    /// As batch, heads, length and size. Some models fold the heads into the batch for the products.
    Shape byHeads(ValueId value) const {
        const Shape folded = shapeOf(value);
        Shape shape = folded;
        for (const NodeId step : stepsBefore(value)) {
            if (shape.size() != 3 || kindOf(graph_[step]) == OperatorKind::Transpose) {
                break;
            }
            shape = shapeOf(graph_[step].input(0));
        }
        // An image that was flattened into a sequence has four axes too.
        const bool keepsMatrices =
            shape.size() == 4 && !differ(shape[3], folded.back()) && !differ(shape[2], folded[folded.size() - 2]);
        return keepsMatrices ? shape : Shape();
    }

    /// Shared heads are repeated, mostly along an axis of their own.
    void followKeys(ValueId keys, AttentionHeads& heads) const {
        for (const NodeId step : stepsBefore(keys)) {
            const OperatorKind kind = kindOf(graph_[step]);
            if (kind == OperatorKind::Broadcast || kind == OperatorKind::Tile) {
                const Shape shared = shapeOf(graph_[step].input(0));
                const bool hasHeadsSecond = shared.size() == 4 || (shared.size() == 5 && shared[2].size == 1);
                heads.keyCount = hasHeadsSecond ? numberOf(shared[1]) : std::nullopt;
            }
            heads.hasCache = heads.hasCache || (kind == OperatorKind::Concat && !joinsChannels(graph_[step], heads));
        }
    }

private:
    /// A cache makes the keys longer, and not wider.
    bool joinsChannels(const Node& join, const AttentionHeads& heads) const {
        const Shape part = shapeOf(join.input(0));
        const Shape whole = shapeOf(join.firstOutput());
        return !part.empty() && !whole.empty() && whole.back().size == heads.size && differ(part.back(), whole.back());
    }

    bool isWithin(NodeId node) const {
        return node != noNode && !facts_.layers().isHelper(node) && facts_.layers().layerOf(node) == id_;
    }

    const LayerFacts& facts_;
    const Graph& graph_;
    LayerId id_;
};

}  // namespace

AttentionHeads headsOf(const LayerFacts& facts, LayerId id, NodeId main) {
    const HeadFinder finder(facts, id);
    const Node& node = facts.graph()[main];
    const bool isSpelledOut = kindOf(node) == OperatorKind::MatrixProduct;
    const ValueId queries = inputWithRole(node, isSpelledOut ? InputRole::Data : InputRole::Query);
    const ValueId keys = inputWithRole(node, isSpelledOut ? InputRole::Weight : InputRole::Key);
    AttentionHeads heads{.count = countIn(node, "heads"),
                         .keyCount = countIn(node, "key_heads"),
                         .hasCache = inputWithRole(node, InputRole::PastKey) != noValue};
    const Shape result = finder.shapeOf(node.firstOutput());
    if (heads.count && result.size() == 3 && result[2].size > 0) {
        heads.size = result[2].size / *heads.count;
    }
    // An operator that joins the heads itself may take the length before them.
    const bool hasHeadsFirst = isSpelledOut || result.size() == 4;
    if (const Shape shape = finder.byHeads(queries); !heads.count && !shape.empty() && hasHeadsFirst) {
        heads.count = numberOf(shape[1]);
        heads.size = numberOf(shape[3]);
        const Shape ofKeys = finder.shapeOf(keys);
        heads.keyCount = ofKeys.size() == 4 ? numberOf(ofKeys[1]) : std::nullopt;
    }
    finder.followKeys(keys, heads);
    return heads;
}

}  // namespace netloupe
