#include "core/deployment/support.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/analysis/node_classes.h"
#include "core/analysis/used_graphs.h"
#include "core/model/meaning.h"
#include "core/model/ordering.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

bool onlyHoldsData(const Node& node) {
    return hasTrait(node, Trait::Constant) || kindOf(node) == OperatorKind::Input;
}

class SupportChecker {
public:
    SupportChecker(const ModelPtr& model, const std::vector<std::string>& types, const Progress& progress)
        : progress_(progress), result_{model, std::vector<std::vector<bool>>(model->graphs.size())} {
        std::ranges::transform(types, std::inserter(types_, types_.end()), lowerCase);
    }

    Support run() && {
        const Model& model = *result_.model;
        for (std::size_t graph = 0; graph < model.graphs.size(); ++graph) {
            result_.isUnsupported[graph].resize(model.graphs[graph].nodes.size());
        }
        for (std::size_t graph = 0; graph < model.graphs.size(); ++graph) {
            if (model.graphs[graph].kind == GraphKind::Entry) {
                isWhollySupported(idAt<GraphId>(graph), 0);
            }
        }
        for (auto& entry : lacking_) {
            result_.lacks.push_back({entry.first, std::move(entry.second)});
        }
        std::ranges::stable_sort(result_.lacks, std::greater(),
                                 [](const Support::Lack& lack) { return lack.nodes.size(); });
        countPieces();
        return std::move(result_);
    }

private:
    bool isListed(const Operator& op) const {
        const std::array names{op.type, op.displayType, op.domain + "::" + op.type, op.domain + '.' + op.type};
        return std::ranges::any_of(names, [&](const std::string& name) { return types_.contains(lowerCase(name)); });
    }

    bool isWhollySupported(GraphId id, int depth) {
        const auto [entry, isNew] = verdicts_.try_emplace(id, false);
        if (isNew && depth <= deepestInnerGraph) {
            std::vector<bool>& marks = result_.isUnsupported[indexOf(id)];
            for (std::size_t node = 0; node < marks.size(); ++node) {
                progress_.throwIfCancelled();
                marks[node] = !isSupported(Place::of(id, idAt<NodeId>(node)), depth);
            }
            entry->second = std::ranges::find(marks, true) == marks.end();
        }
        return entry->second;
    }

    /// A function that the target does not know is replaced by its body.
    bool isSupported(const Place& place, int depth) {
        const Node& node = (*result_.model)[place.graph][place.node];
        const bool isKnown = onlyHoldsData(node) || isListed(*node.op);
        bool supported = isKnown || node.details->calls;
        if (!supported) {
            lacking_[node.shownType()].push_back(place);
        }
        for (const GraphId inner : innerGraphsOf(node)) {
            if (!isKnown || inner != node.details->calls) {
                supported = isWhollySupported(inner, depth + 1) && supported;
            }
        }
        return supported;
    }

    /// A node on the target joins the earliest run that comes after all its sources. Constants are computed beforehand.
    void countPieces() {
        const Graph& graph = (*result_.model)[mainGraph];
        const std::vector<bool>& isUnsupported = result_.isUnsupported[0];
        const std::vector<NodeId> order = topologicalOrder(graph);
        const std::vector<NodeClass> classes = classifyNodes(*result_.model, graph, order);
        // By node: the earliest run that can use its result, counted from 0.
        std::vector<std::size_t> ready(graph.nodes.size());
        std::vector<std::size_t> runsBefore(graph.nodes.size());
        for (const NodeId id : order) {
            const std::size_t node = indexOf(id);
            if (onlyHoldsData(graph[id]) || classes[node] == NodeClass::Stored ||
                classes[node] == NodeClass::Constant) {
                continue;
            }
            graph[id].forEachInput([&](ValueId input) {
                if (const NodeId source = graph[input].producer; source != noNode) {
                    ready[node] = std::max(ready[node], ready[indexOf(source)]);
                    runsBefore[node] = std::max(runsBefore[node], runsBefore[indexOf(source)]);
                }
            });
            if (isUnsupported[node]) {
                ready[node] = runsBefore[node];
            } else {
                runsBefore[node] = ready[node] + 1;
            }
            result_.pieces = std::max(result_.pieces, runsBefore[node]);
        }
    }

    const Progress& progress_;
    Support result_;
    std::set<std::string> types_;
    std::map<GraphId, bool> verdicts_;
    std::map<std::string, std::vector<Place>> lacking_;
};

}  // namespace

std::size_t Support::unsupportedNodes() const {
    std::size_t count = 0;
    std::ranges::for_each(lacks, [&](const Lack& lack) { count += lack.nodes.size(); });
    return count;
}

Support checkSupport(const ModelPtr& model, const std::vector<std::string>& types, const Progress& progress) {
    return SupportChecker(model, types, progress).run();
}

}  // namespace netloupe
