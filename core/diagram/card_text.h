#pragma once

#include "core/diagram/diagram.h"

namespace netloupe {

/// Decides what the rows of a card say.
class CardText {
public:
    CardText(const Model& model, const Graph& graph, const ViewOptions& options);

    /// `isFolded` tells which inputs have no edge.
    std::vector<Row> rowsOf(const Node& node, const std::function<bool(ValueId)>& isFolded) const;

private:
    Row weightRow(std::string label, ValueId value) const;
    void addGraphRows(const Node& node, std::vector<Row>& rows) const;

    const Model& model_;
    const Graph& graph_;
    ViewOptions options_;
    ElementType usualType_;
};

/// The shape, or the type of what is no tensor. Empty if it is unknown.
std::string edgeLabel(const ValueType& type);

}  // namespace netloupe
