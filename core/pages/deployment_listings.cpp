#include "core/pages/deployment_listings.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/cost_text.h"
#include "core/model/titles.h"

namespace netloupe {
namespace {

std::string talliedText(const std::vector<std::string>& words) {
    Tally tally;
    std::ranges::for_each(words, [&](const std::string& word) { ++tally[word]; });
    return tallyText(tally);
}

std::string typesOfNodes(const Graph& graph, const std::vector<NodeId>& nodes) {
    std::vector<std::string> types;
    std::ranges::transform(nodes, std::back_inserter(types), [&](NodeId node) { return graph[node].shownType(); });
    return talliedText(types);
}

/// They lead nowhere.
void addUnmatchedRows(Listing& listing, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        listing.rows.push_back({{{name}, {"not in the model"}}});
        listing.rows.back().cells.resize(listing.columns.size());
    }
}

}  // namespace

std::string peakText(const LiveMemory& memory) {
    if (memory.uncounted == 0) {
        return byteSize(memory.peak());
    }
    return fmt::format("{} ({} of unknown size)", memory.peak() > 0 ? "≥ " + byteSize(memory.peak()) : "?",
                       counted(memory.uncounted, "value"));
}

Listing memoryListing(const Findings& findings, const LiveMemory& memory) {
    const Graph& graph = (*findings.model)[memory.graph];
    Listing listing{.columns = {"alive at the peak", "type", "made by", "last used by", "size", "share"},
                    .firstNumber = 4};
    if (memory.steps.empty()) {
        listing.summary = {{"peak memory", "nothing is computed"}};
        return listing;
    }
    const std::size_t peak = memory.peakStep();
    listing.summary = {{"peak memory", peakText(memory)}};
    if (memory.peak() > 0) {
        listing.summary.emplace_back("at", fmt::format("{} {}, step {} of {}", graph[memory.steps[peak]].shownType(),
                                                       shortened(nodeOrResultTitle(graph, memory.steps[peak]), 100),
                                                       groupedDigits(peak + 1), groupedDigits(memory.steps.size())));
    }
    for (const LiveMemory::Lifetime& alive : memory.aliveAt(peak)) {
        const Value& value = graph[alive.value];
        const auto bytes = static_cast<double>(alive.bytes);
        const double share = bytes / static_cast<double>(std::max<std::uint64_t>(memory.peak(), 1));
        listing.rows.push_back({{{valueTitle(graph, alive.value)},
                                 {typeText(findings.shapes->typeOf(value))},
                                 {value.producer != noNode ? nodeOrResultTitle(graph, value.producer) : "input"},
                                 {value.consumers.empty() ? "" : nodeOrResultTitle(graph, value.consumers.back())},
                                 {byteSize(alive.bytes), bytes},
                                 {percentText(share), share}},
                                {Place::of(memory.graph, alive.value)}});
    }
    listing.plot = {
        .title = memory.uncounted == 0 ? "Memory along the model" : "Memory along the model, as far as it is known",
        .values = {memory.bytes.begin(), memory.bytes.end()},
        .marked = peak,
        .valueText = [](double bytes) { return roundedAmount(bytes, Measure::ActivationBytes); },
        .pointName = [model = findings.model, id = memory.graph,
                      steps = memory.steps](std::size_t step) { return nodeOrResultTitle((*model)[id], steps[step]); }};
    std::ranges::transform(memory.steps, std::back_inserter(listing.plotPlaces),
                           [&](NodeId node) { return PlacePair{Place::of(memory.graph, node)}; });
    return listing;
}

Listing islandListing(const DescribedLayers& described, const std::vector<FloatIsland>& islands) {
    Listing listing{.columns = {"island starts at", "holds", "entered through", "left through", "layers", "MACs"},
                    .firstNumber = 4};
    std::vector<std::string> precisions;
    for (std::size_t layer = 0; layer < described.entries.size(); ++layer) {
        const std::string precision = described.precisionText(idAt<LayerId>(layer));
        precisions.push_back(precision.empty() ? "unknown" : precision);
    }
    for (const FloatIsland& island : islands) {
        std::vector<std::string> parts;
        std::ranges::transform(island.layers, std::back_inserter(parts),
                               [&](LayerId id) { return partsText(described.layers[id]); });
        listing.rows.push_back({{{described.nameOf(island.layers[0])},
                                 {talliedText(parts)},
                                 {typesOfNodes(described.graph(), island.conversionsIn)},
                                 {typesOfNodes(described.graph(), island.conversionsOut)},
                                 countCell(island.layers.size()),
                                 island.macs ? countCell(*island.macs) : DataCell{"?"}},
                                {Place::of(described.graphId, described.layers[island.layers[0]].main())}});
    }
    listing.summary = {
        {"layers", precisions.empty() ? "none" : talliedText(precisions)},
        {"float islands", computesOnCodes(described) ? groupedDigits(islands.size())
                                                     : "none, since no layer with a weight computes on codes"}};
    return listing;
}

Listing supportListing(const Support& support) {
    Listing listing{.columns = {"unsupported", "node"}};
    Tally tally;
    for (const Support::Lack& lack : support.lacks) {
        tally[lack.type] = lack.nodes.size();
        for (const Place& node : lack.nodes) {
            listing.rows.push_back(
                {{{lack.type}, {nodeOrResultTitle((*support.model)[node.graph], node.node)}}, {node}});
        }
    }
    listing.summary = {
        {"unsupported", tally.empty() ? "none" : counted(support.unsupportedNodes(), "node") + ": " + tallyText(tally)},
        {"on the target", counted(support.pieces, "piece")}};
    return listing;
}

Listing nodeDataListing(const NodeData& data) {
    Listing listing{.summary = {{"node data", data.summary()}}, .columns = {"node", "type"}, .firstNumber = 2};
    std::ranges::transform(data.columns, std::back_inserter(listing.columns), &NodeData::Column::title);
    for (const NodeData::Row& row : data.rows) {
        const Graph& graph = (*data.model)[row.node.graph];
        listing.rows.push_back(
            {{{nodeOrResultTitle(graph, row.node.node)}, {graph[row.node.node].shownType()}}, {row.node}});
        std::ranges::copy(row.cells, std::back_inserter(listing.rows.back().cells));
    }
    addUnmatchedRows(listing, data.unmatched);
    return listing;
}

Listing recordingListing(const RecordingPtr& recording) {
    Listing listing{.summary = recording->summary(),
                    .columns = {"recorded value", "type", "min", "max", "mean", "deviation", "NaN", "infinite"},
                    .firstNumber = 2};
    listing.plot = {
        .title = "Range along the model",
        .valueText = [](double number) { return fmt::format("{:.4g}", number); },
        .pointName = [recording](std::size_t point) { return recording->nameOf(recording->values[point]); }};
    for (const RecordedValue& value : recording->values) {
        const Statistics statistics = value.statistics.value_or(Statistics());
        listing.rows.push_back({{{recording->nameOf(value)}, {typeText(value.tensor->type())}}, {value.place}});
        std::vector<DataCell>& cells = listing.rows.back().cells;
        for (const double figure : {statistics.lowest, statistics.highest, statistics.mean, statistics.deviation}) {
            cells.push_back(statistics.finite > 0 ? figureCell(figure, 5) : DataCell());
        }
        for (const std::uint64_t count : {statistics.nans, statistics.infinities}) {
            cells.push_back(value.statistics ? countCell(count) : DataCell{"?"});
        }
        // Indices and codes would dwarf the real numbers.
        const bool isPlotted = statistics.finite > 0 && kindOf(value.tensor->dtype.element) == ElementKind::Float;
        listing.plot.lows.push_back(isPlotted ? statistics.lowest : NAN);
        listing.plot.values.push_back(isPlotted ? statistics.highest : NAN);
        listing.plotPlaces.push_back({value.place});
    }
    addUnmatchedRows(listing, recording->unmatched);
    if (const RecordedValue* first = recording->firstNotFinite()) {
        listing.plot.marked = first - recording->values.data();
    }
    return listing;
}

std::string recordedRangeText(const RecordedValue& value) {
    if (!value.statistics) {
        return value.problem.empty() ? "strings" : "not read";
    }
    const Statistics& statistics = *value.statistics;
    std::vector<std::string> parts;
    if (statistics.finite > 0) {
        parts.push_back(fmt::format("{:.3g} to {:.3g}", statistics.lowest, statistics.highest));
    }
    if (statistics.nans > 0) {
        parts.push_back(groupedDigits(statistics.nans) + " NaN");
    }
    if (statistics.infinities > 0) {
        parts.push_back(groupedDigits(statistics.infinities) + " infinite");
    }
    return parts.empty() ? "empty" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace netloupe
