#include "core/analysis/shapes/inferred_types.h"

#include <algorithm>
#include <unordered_set>

namespace netloupe {

struct InferredTypes::Distinct {
    struct Hash {
        std::size_t operator()(const ValueType& type) const { return hashOf(type); }
    };
    std::unordered_set<ValueType, Hash> types;
};

InferredTypes::InferredTypes() : distinct_(std::make_unique<Distinct>()) {}

InferredTypes::InferredTypes(const Model& model) : InferredTypes() {
    for (const Graph& graph : model.graphs) {
        if (!graph.values.empty()) {
            graphs_.push_back({graph.values.data(), std::vector<const ValueType*>(graph.values.size())});
        }
    }
    std::ranges::sort(graphs_, {}, &OfGraph::first);
}

InferredTypes::InferredTypes(InferredTypes&& other) noexcept = default;
InferredTypes& InferredTypes::operator=(InferredTypes&& other) noexcept = default;
InferredTypes::~InferredTypes() = default;

bool InferredTypes::empty() const {
    return distinct_->types.empty();
}

std::size_t InferredTypes::graphOf(const Value& value) const {
    const auto after = std::ranges::upper_bound(graphs_, &value, {}, &OfGraph::first);
    if (after == graphs_.begin()) {
        return graphs_.size();
    }
    const OfGraph& graph = *(after - 1);
    return std::less()(&value, graph.first + graph.types.size()) ? &graph - graphs_.data() : graphs_.size();
}

const ValueType* InferredTypes::find(const Value& value) const {
    const std::size_t graph = graphOf(value);
    return graph < graphs_.size() ? graphs_[graph].types[&value - graphs_[graph].first] : nullptr;
}

const ValueType* InferredTypes::set(const Value& value, ValueType type) {
    const ValueType* kept = &*distinct_->types.insert(std::move(type)).first;
    setAgain(value, kept);
    return kept;
}

void InferredTypes::setAgain(const Value& value, const ValueType* kept) {
    OfGraph& graph = graphs_.at(graphOf(value));
    graph.types[&value - graph.first] = kept;
}

}  // namespace netloupe
