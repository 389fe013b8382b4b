#include "core/diagram/diagram_text.h"

#include "core/text/display_text.h"

namespace netloupe {

DiagramText::DiagramText(const Diagram& cards, const GraphSurvey* survey, const ViewOptions& options)
    : cards_(cards), survey_(survey) {
    if (survey != nullptr) {
        cardText_.emplace(survey->model, survey->graph, options, cards.folding->folds, survey->usualType);
    }
    if (cards.layers) {
        layerFacts_.emplace(survey->model, survey->graphId, *cards.layers, survey->shapes);
    }
}

void DiagramText::write(Box& box) {
    if (survey_ == nullptr || box.node == noNode) {
        return;
    }
    const auto isFolded = [&](ValueId input) { return cards_.folding->hasNoEdge[indexOf(input)]; };
    if (box.layer != noLayer) {
        survey_->layerCards->write(box, *layerFacts_, *cardText_, isFolded);
        return;
    }
    const Graph& graph = survey_->graph;
    const Node& node = graph[box.node];
    box.title = shortened(node.shownType(), 40);
    if (!node.op->fusedActivation.empty()) {
        box.footer = shortened(node.op->fusedActivation, 24);
    }
    box.rows = cardText_->rowsOf(node, isFolded);
    for (const NodeId folded : box.folded) {
        if (startsRequantization(graph, cards_.folding->folds, folded)) {
            box.rows.push_back(cardText_->requantizationRow(graph[folded]));
        }
    }
}

Shared<std::string> DiagramText::labelOf(ValueId id) {
    const Value& value = survey_->graph[id];
    if (survey_->shapes->overruledShapeOf(value) != nullptr) {
        return survey_->edgeText.labelOf(value);
    }
    const auto [entry, isNew] = labels_.try_emplace(&survey_->shapes->typeOf(value));
    if (isNew) {
        entry->second = survey_->edgeText.labelOf(value);
    }
    return entry->second;
}

void DiagramText::write(Edge& edge) {
    const Value& first = survey_->graph[edge.values[0]];
    edge.isInferred = survey_->shapes->typeOf(first).shape != first.type->shape;
    edge.label = edge.isControl ? Shared<std::string>() : labelOf(edge.values[0]);
    const bool isBundled = !cards_.boxes[edge.from].bundle.empty() || !cards_.boxes[edge.to].bundle.empty();
    if (isBundled && std::ranges::any_of(edge.values, [&](ValueId value) { return *labelOf(value) != *edge.label; })) {
        edge.label = {};
    }
}

}  // namespace netloupe
