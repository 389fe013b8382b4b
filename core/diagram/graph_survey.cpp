#include "core/diagram/graph_survey.h"

#include "core/analysis/summary.h"
#include "core/model/ordering.h"

namespace netloupe {

GraphSurvey::GraphSurvey(const Model& whole, GraphId id, ShapesPtr knownShapes, LayersPtr drawnLayers,
                         const Progress& progress)
    : model(whole),
      graphId(id),
      graph(whole[id]),
      shapes(std::move(knownShapes)),
      layers(std::move(drawnLayers)),
      order(topologicalOrder(graph)),
      classes(classifyNodes(model, graph, order)),
      usualType(usualTypeOf(model)),
      edgeText(graph, *shapes) {
    if (layers) {
        layerCards.emplace(model, id, *layers, shapes, progress);
    }
}

}  // namespace netloupe
