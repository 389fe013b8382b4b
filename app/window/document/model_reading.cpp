#include "app/window/document/model_reading.h"

#include "app/render/qt_paths.h"
#include "core/analysis/damage.h"
#include "core/analysis/lookup.h"
#include "core/layers/layer_lookup.h"
#include "core/platform/paths.h"
#include "formats/loader.h"

namespace netloupe {
namespace {

ModelReading readWithoutAnalysis(const OpenRequest& request, const Progress& progress) {
    const std::string path = pathFromQt(request.path);
    ModelReading reading{.stamps = ChangeWatcher::stampsOf({path})};
    if (const LoadResult model = loadModel(path, {request.format, progress})) {
        // A folder changes whenever anything is saved in it, so only the model's own files are watched.
        if (platform::isFolder(path)) {
            reading.stamps = platform::isFolder((*model)->path) ? ChangeWatcher::Stamps()
                                                                : ChangeWatcher::stampsOf({(*model)->path});
        }
        reading.stamps.merge(ChangeWatcher::stampsOf((*model)->sideFiles));
        reading.findings = std::make_shared<const Findings>(Findings{Job::freedInBackground(*model)});
    } else {
        reading.problem = model.error().explanation();
        reading.choices = model.error().choices;
    }
    return reading;
}

Place startIn(const Model& model, const OpenRequest& request) {
    std::optional<GraphId> graph;
    if (request.graph) {
        graph = lookUpGraph(model, *request.graph);
    }
    return request.node ? lookUpNodeOrLayer(model, graph, *request.node)
                        : Place{graph.value_or(request.detail != Detail::Operators ? openingGraph(model) : mainGraph)};
}

/// Its shapes then take a few milliseconds, and waiting for them spares the user a second layout.
bool isQuickToAnalyse(const Model& model) {
    constexpr std::size_t mostNodes = 1000;
    std::size_t nodes = 0;
    for (const Graph& graph : model.graphs) {
        nodes += graph.nodes.size();
    }
    return nodes <= mostNodes;
}

/// Side files are stamped after they are read, and may have been finished in between. So stamps from before count, and
/// a file that has none is read once more.
void watchFromBefore(ChangeWatcher::Stamps& stamps, const ChangeWatcher::Stamps& before) {
    for (auto& entry : stamps) {
        entry.second = {};
    }
    for (const auto& [path, stamp] : before) {
        stamps[path] = stamp;
    }
}

}  // namespace

ModelReading readFirstVersion(const OpenRequest& request, const Progress& progress) {
    ModelReading reading = readWithoutAnalysis(request, progress);
    if (!reading.findings) {
        return reading;
    }
    const ModelPtr model = reading.findings->model;
    reading.start = startIn(*model, request);
    checkSizes(*model, request.sizes);
    if (isQuickToAnalyse(*model)) {
        reading.findings = analyse(model, request.sizes, {}, {progress.stop, {}});
    }
    return reading;
}

ModelReading readLaterVersion(const OpenRequest& request, const EarlierVersion& earlier, const Progress& progress) {
    const ChangeWatcher::Stamps before = ChangeWatcher::stampsOf(earlier.watchedPaths);
    ModelReading reading = readWithoutAnalysis(request, progress);

    std::optional<std::string> doubt;
    if (reading.findings && earlier.model) {
        doubt = signOfUnfinishedWriting(*earlier.model, *reading.findings->model);
        if (!doubt && before != ChangeWatcher::stampsOf(earlier.watchedPaths)) {
            doubt = "its files are still being written";
        }
    }
    if (doubt) {
        reading.findings.reset();
        reading.problem = *doubt;
        reading.isUnfinished = true;
    }
    if (!reading.findings) {
        watchFromBefore(reading.stamps, before);
        return reading;
    }
    reading.findings = analyse(reading.findings->model, earlier.sizes, {}, {progress.stop, {}});
    return reading;
}

}  // namespace netloupe
