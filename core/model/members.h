#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/model/graph.h"

namespace netloupe {

/// What a graph is drawn, grouped and counted by: its nodes or, if stored tensors are all that it has, its values.
/// Groups, cards and costs know members only by their position.
class Members {
public:
    /// All that differs between the kinds of member.
    struct Kind;

    /// No nodes.
    Members();
    explicit Members(const Graph& graph);

    std::size_t size() const { return size_; }
    /// Nothing for a place that is no member.
    std::optional<std::size_t> positionOf(const Place& place) const;
    Place placeAt(GraphId graph, std::size_t position) const;

    /// Whether values flow from one to another. Otherwise only their names relate them.
    bool areConnected() const;
    std::string_view noun() const;
    /// For people: what the blocks of a stack of them have in common.
    std::string_view stackDescription() const;

    std::string titleOf(const Graph& graph, std::size_t position) const;
    /// An operator, or how a tensor is stored.
    std::string typeOf(const Graph& graph, std::size_t position) const;
    /// It neither computes nor stores anything by itself, like a node that only stands for an input.
    bool isPlaceholder(const Graph& graph, std::size_t position) const;

private:
    const Kind* kind_;
    std::size_t size_ = 0;
};

}  // namespace netloupe
