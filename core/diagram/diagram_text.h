#pragma once

#include <optional>

#include "core/diagram/card_text.h"
#include "core/diagram/graph_survey.h"
#include "core/layers/layer_facts.h"

namespace netloupe {

/// Gives the cards and edges that buildDiagram has made their text. It leaves a diagram of weights as it is. One thread
/// uses it.
class DiagramText {
public:
    /// The survey may have other shapes than the diagram's own. Both must outlive it.
    DiagramText(const Diagram& cards, const GraphSurvey* survey, const ViewOptions& options);

    /// Each takes a box or an edge of the diagram, or a copy of one.
    void write(Box& box);
    void write(Edge& edge);

private:
    Shared<std::string> labelOf(ValueId id);

    const Diagram& cards_;
    const GraphSurvey* survey_;
    std::optional<CardText> cardText_;
    std::optional<LayerFacts> layerFacts_;
    /// Many values share a type.
    std::unordered_map<const ValueType*, Shared<std::string>> labels_;
};

}  // namespace netloupe
