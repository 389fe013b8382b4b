#pragma once

#include "core/diagram/folding.h"

namespace netloupe {

/// Decides what the rows of a card say.
class CardText {
public:
    CardText(const Model& model, const Graph& graph, const ViewOptions& options, const std::vector<Fold>& folds,
             ElementType usualType);

    /// `isFolded` tells which inputs have no edge.
    std::vector<Row> rowsOf(const Node& node, const std::function<bool(ValueId)>& isFolded) const;

    Row weightRow(std::string label, ValueId value) const;

    /// The mark that stands for a folded pair, given its first node.
    Row requantizationRow(const Node& quantize) const;

private:
    Row tensorRow(std::string label, ValueId value, bool endsRange) const;
    Row attributeRow(const Node& node, const Attribute& attribute) const;
    Row computedRow(const std::string& label, ValueId value) const;

    void addGraphRows(const Node& node, std::vector<Row>& rows) const;

    const Model& model_;
    const Graph& graph_;
    ViewOptions options_;
    const std::vector<Fold>& folds_;
    ElementType usualType_;
};

}  // namespace netloupe
