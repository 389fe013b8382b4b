#pragma once

#include <algorithm>

#include "core/analysis/shapes/arguments.h"
#include "core/analysis/shapes/work.h"
#include "core/model/graph.h"

namespace netloupe::shapes {

struct GraphRun {
    Facts outputs;
    Work work = Work::uncounted();
};

/// One use of a rule: the node, its arguments, and what the rule finds.
class Call : public Arguments {
public:
    using RunGraph = std::function<GraphRun(GraphId, Facts)>;

    Call(const Node& node, Arguments arguments, const RunGraph& runGraph);

    /// Applies the rule and the arguments that any rule takes. Returns why the inputs do not fit, if they do not.
    std::string apply();

    const Node& node() const { return node_; }
    /// Whether the subject's channels are its last axis, and not its second.
    bool hasChannelsLast() const;
    /// The results of the graph that the argument names.
    GraphRun run(std::string_view argument, Facts inputs) const;

    GraphRun run(GraphId graph) const { return runGraph_(graph, {}); }

    /// There is always one more than the node has, which absorbs what a rule says of outputs that it lacks.
    Facts outputs;
    std::size_t outputCount() const { return outputs.size() - 1; }
    Fact& output(std::size_t position = 0) { return outputs[std::min(position, outputCount())]; }

    /// Multiply-accumulates in all, or for each element of the first output. Set, even if unknown, where there are any.
    std::optional<Extent> macs;
    std::optional<Extent> macsPerElement;
    /// That of the graphs that the node runs.
    std::optional<Work> innerWork;

private:
    AxisOrder resultOrder() const;
    void presetResults();
    void applyRule();
    void applySpelledShapes();
    void applySpelledCosts();

    const Node& node_;
    const RunGraph& runGraph_;
};

}  // namespace netloupe::shapes
