#include "app/html/side_writer.h"

#include <fmt/format.h>

#include "app/files/references.h"
#include "app/html/panel_writer.h"
#include "app/html/search_list.h"
#include "app/render/deployment_tints.h"
#include "app/render/heat.h"
#include "core/layers/described_layers.h"
#include "core/model/meaning.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe::html {
namespace {

std::vector<Colouring> colouringsOf(const Content& content, const std::vector<Colouring>& own,
                                    const Progress& progress) {
    std::vector<Colouring> all{{"category"}};
    all.insert(all.end(), own.begin(), own.end());
    std::vector<Measure> measures{Measure::Parameters, Measure::WeightBytes};
    const bool hasOperators = content.start->members.areConnected();
    if (hasOperators) {
        measures.insert(measures.end(), {Measure::Macs, Measure::ActivationBytes});
    }
    if (content.findings->profile) {
        measures.push_back(Measure::Time);
    }
    for (const Measure measure : measures) {
        all.push_back({std::string(measureNames[indexOf(measure)]), heatOf(content.findings, measure)});
    }
    if (hasOperators) {
        all.push_back(
            {"precision", precisionTints(DescribedLayers(content.findings, content.start->graphId, progress))});
    }
    return all;
}

/// Adds the content's own colouring unless it is among them, and gives its number.
std::size_t chooseColouring(const Content& content, std::vector<Colouring>& all) {
    const TintsPtr chosen = content.tinter ? content.tinter(*content.start) : nullptr;
    if (!chosen) {
        return 0;
    }
    for (std::size_t number = 1; number < all.size(); ++number) {
        const TintsPtr tints = all[number].tinter(*content.start);
        if (tints && tints->title == chosen->title && tints->boxes == chosen->boxes) {
            return number;
        }
    }
    all.push_back({chosen->title, content.tinter});
    return all.size() - 1;
}

bool isClassicalModel(const Node& node) {
    const OperatorKind kind = kindOf(node);
    return kind == OperatorKind::TreeEnsemble || kind == OperatorKind::LinearModel ||
           kind == OperatorKind::SupportVectorMachine;
}

template <class Member>
std::vector<Member> eachOf(const std::vector<Colouring>& colourings, Member Colouring::*member) {
    std::vector<Member> all;
    std::ranges::transform(colourings, std::back_inserter(all), member);
    return all;
}

}  // namespace

SideWriter::SideWriter(const Content& content, const std::vector<Colouring>& own, const SceneMaker& maker,
                       const Options& options)
    : content_(content),
      model_(*content.findings->model),
      maker_(maker),
      options_(options),
      colourings_(colouringsOf(content, own, {options.progress.stop, {}})),
      firstColouring_(chooseColouring(content, colourings_)),
      coverage_(*content.start),
      panels_(coverage_, options.mostPanels),
      homes_(model_),
      views_(maker, eachOf(colourings_, &Colouring::tinter), panels_, homes_, options.mostWork),
      topViews_(model_.graphs.size()),
      layers_(model_.graphs.size()) {}

void SideWriter::writeScene(const ScenePtr& scene, const Progress& progress) {
    const std::size_t graph = indexOf(scene->graphId);
    const std::string title = scene->graphId == mainGraph ? model_.fileName : graphTitle(model_, scene->graphId);
    const Level level = scene->layers ? Level::Layers : Level::Operators;
    topViews_[graph][indexOf(level)] = views_.writeTree(scene, shortened(title, 60), progress);
    if (scene->layers) {
        layers_[graph] = scene->layers;
    }
}

void SideWriter::writeGraph(GraphId graph, Detail detail, const Progress& progress) {
    const Level level = showsLayers(model_[graph], detail) ? Level::Layers : Level::Operators;
    const bool isPart = graph == content_.start->graphId && !coverage_.isWhole();
    if (topViews_[indexOf(graph)][indexOf(level)] || isPart || !coverage_.has({graph}) ||
        !views_.reserve(model_[graph])) {
        return;
    }
    const Scene& start = *content_.start;
    const SceneRequest request{
        .model = start.model, .graphId = graph, .options = start.options, .shapes = start.shapes, .detail = detail};
    writeScene(maker_.make(request, progress.stop), progress);
}

/// What matters most comes first, in case the page becomes full.
void SideWriter::writeViews(const Progress& progress) {
    writeScene(content_.start, progress.part(0, 0.6));
    const Detail first = content_.start->layers ? Detail::Layers : Detail::Operators;
    const Detail second = content_.start->layers ? Detail::Operators : Detail::Layers;
    for (const Detail detail : {first, second}) {
        for (std::size_t graph = 0; graph < model_.graphs.size(); ++graph) {
            writeGraph(idAt<GraphId>(graph), detail, {progress.stop, {}});
        }
    }
}

PageSubject SideWriter::subjectAt(const Place& place, bool asLayer) const {
    const LayersPtr& layers = layers_[indexOf(place.graph)];
    const LayerId layer = asLayer && layers && place.node != noNode ? layers->layerOf(place.node) : noLayer;
    return layer != noLayer ? subjectOfLayer(place.graph, layers, layer) : PageSubject{.place = place};
}

std::optional<PanelId> SideWriter::addPanel(const Place& place, bool asLayer) {
    return panels_.addIfRoom({subjectAt(place, asLayer)});
}

std::optional<PanelId> SideWriter::findPanel(const Place& place, bool asLayer) const {
    return panels_.find(subjectAt(place, asLayer));
}

/// Search also finds what is not drawn.
void SideWriter::addAllPlaces() {
    for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
        const auto graph = idAt<GraphId>(index);
        for (std::size_t node = 0; node < model_[graph].nodes.size(); ++node) {
            addPanel(Place::of(graph, idAt<NodeId>(node)), false);
        }
        for (std::size_t value = 0; value < model_[graph].values.size(); ++value) {
            addPanel(Place::of(graph, idAt<ValueId>(value)), false);
        }
    }
}

Json SideWriter::finishStores(const Progress& progress) {
    addAllPlaces();
    PanelWriter writer({content_.findings, {}, referencesOf(model_), content_.attachments}, panels_, homes_,
                       options_.scansWeights, progress);
    Json stores{{"views", views_.finishViews()}, {"sketches", views_.finishSketches()}};
    stores["panels"] = writer.writePanels(progress.part(0, 0.5));
    stores["tensors"] = writer.writeTensors(progress.part(0.5, 1));
    stores["search"] = writeSearchList(*content_.findings, panels_);
    return stores;
}

std::string SideWriter::shortfall() const {
    if (views_.leftOut() == 0 && !panels_.hasRefused()) {
        return {};
    }
    const std::string closed =
        views_.leftOut() > 0 ? groupedDigits(views_.leftOut()) + " of its parts cannot be opened, and " : "";
    return fmt::format(
        "too large for one page: {}search and links do not reach everything. A page of one part is whole", closed);
}

Json SideWriter::header() const {
    Json graphs = Json::array();
    for (const auto& views : topViews_) {
        graphs.push_back(Json::array({views[0] ? Json(*views[0]) : Json(), views[1] ? Json(*views[1]) : Json()}));
    }
    return {{"name", printable(model_.fileName)},
            {"colourings", eachOf(colourings_, &Colouring::name)},
            {"colouring", firstColouring_},
            {"paints", views_.finishPaints()},
            {"graphs", std::move(graphs)},
            {"learnsAttributes",
             std::ranges::any_of(
                 model_.graphs, [](const Graph& graph) { return std::ranges::any_of(graph.nodes, isClassicalModel); })},
            {"shortfall", shortfall()}};
}

}  // namespace netloupe::html
