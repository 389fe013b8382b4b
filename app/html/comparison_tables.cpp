#include "app/html/comparison_tables.h"

#include <fmt/format.h>

#include "core/pages/change_rows.h"
#include "core/text/display_text.h"

namespace netloupe::html {
namespace {

constexpr auto viewpointNames =
    std::to_array<std::string_view>({"changes", "drift", "error of weights", "error of activations"});
constexpr std::size_t mostRows = 20000;

struct Table {
    std::string_view title;
    Viewpoint viewpoint;
    Listing listing;
    std::size_t rowCount = listing.rows.size();
};

Table exactTable(std::string_view title, std::span<const std::string_view> columns, std::size_t count,
                 const std::function<Listing::Row(std::size_t)>& rowAt) {
    Table table{title, Viewpoint::Nodes, {.columns = {columns.begin(), columns.end()}}, count};
    for (std::size_t row = 0; row < std::min(count, mostRows); ++row) {
        table.listing.rows.push_back(rowAt(row));
    }
    return table;
}

std::vector<Table> tablesOf(const ComparisonResults& results) {
    const Comparison& exact = *results.nodes;
    std::vector<Table> tables;
    if (results.layers) {
        tables.push_back({"Layers", Viewpoint::Layers, static_cast<const Listing&>(results.weights)});
    }
    if (!results.activations.columns.empty()) {
        tables.push_back({"Activations", Viewpoint::Activations, static_cast<const Listing&>(results.activations)});
    }
    tables.push_back(exactTable("Changes", changeColumns, exact.changes.size(),
                                [&](std::size_t row) { return changeRow(exact, row); }));
    tables.push_back(exactTable("Weights", changedWeightColumns, exact.weights.size(),
                                [&](std::size_t row) { return changedWeightRow(exact, row); }));
    tables.push_back({"Drift", Viewpoint::Drift, results.drift});
    return tables;
}

Json panelsToJson(const PlacePair& places, const SidePair& sides, bool asLayers) {
    Json panels = Json::array();
    for (const std::size_t side : {0, 1}) {
        const std::optional<PanelId> panel =
            places[side] ? sides[side]->addPanel(*places[side], asLayers) : std::nullopt;
        panels.push_back(panel ? Json(*panel) : Json());
    }
    return panels;
}

Json plotToJson(const Listing& listing, const SidePair& sides) {
    const Plot& plot = listing.plot;
    Json points = Json::array();
    for (std::size_t point = 0; point < plot.values.size(); ++point) {
        points.push_back({{"value", toJson(plot.values[point])},
                          {"text", plot.valueText(plot.values[point])},
                          {"name", printable(plot.pointName(point))},
                          {"panels", panelsToJson(listing.plotPlaces[point], sides, true)}});
    }
    return {{"title", plot.title}, {"points", std::move(points)}};
}

Json tableToJson(const Table& table, const SidePair& sides) {
    const Listing& listing = table.listing;
    Json rows = Json::array();
    for (const Listing::Row& row : std::span(listing.rows).first(std::min(listing.rows.size(), mostRows))) {
        Json cells = Json::array();
        for (const DataCell& cell : row.cells) {
            cells.push_back(Json::array({shortened(cell.text, 400), cell.number ? toJson(*cell.number) : Json()}));
        }
        rows.push_back({{"cells", std::move(cells)},
                        {"panels", panelsToJson(row.places, sides, table.viewpoint >= Viewpoint::Layers)}});
    }
    Json summary = Json::array();
    for (const auto& [label, text] : listing.summary) {
        summary.push_back(printable(fmt::format("{}: {}", label, text)));
    }
    if (table.rowCount > mostRows) {
        summary.push_back("only the first " + groupedDigits(mostRows) + " of " + counted(table.rowCount, "row"));
    }
    return {{"title", table.title},
            {"colouring", viewpointNames[indexOf(table.viewpoint)]},
            {"showsLayers", table.viewpoint >= Viewpoint::Layers},
            {"summary", std::move(summary)},
            {"columns", listing.columns},
            {"rows", std::move(rows)},
            {"plot", plotToJson(listing, sides)}};
}

}  // namespace

std::vector<Colouring> comparisonColourings(const ComparisonResults& results, std::size_t side) {
    std::vector<Colouring> colourings;
    for (std::size_t viewpoint = 0; viewpoint < viewpointNames.size(); ++viewpoint) {
        if (const Tinter& tinter = results.tinters[viewpoint][side]) {
            colourings.push_back({std::string(viewpointNames[viewpoint]), tinter});
        }
    }
    return colourings;
}

Json comparisonToJson(const ComparisonResults& results, const SidePair& sides) {
    Json tables = Json::array();
    std::optional<std::size_t> first;
    for (const Table& table : tablesOf(results)) {
        const bool improves = !first || (tables[*first]["rows"].empty() && table.rowCount > 0);
        if (table.viewpoint == results.bestViewpoint() && improves) {
            first = tables.size();
        }
        tables.push_back(tableToJson(table, sides));
    }
    std::vector<std::string> notes = results.nodes->gaps;
    std::ranges::move(results.nodes->notes(), std::back_inserter(notes));
    return {{"summary", results.nodes->summary()},
            {"isComplete", results.nodes->isComplete()},
            {"notes", notes},
            {"first", first.value_or(0)},
            {"tables", std::move(tables)}};
}

Json partnersToJson(const ComparisonResults& results, const SidePair& sides, std::size_t side) {
    const PanelList& panels = sides[side]->panels();
    Json partners = Json::array();
    for (PanelId id = 0; id < panels.size(); ++id) {
        const PageSubject& subject = panels[id].subject;
        std::optional<Place> partner;
        bool isLayer = subject.layer != noLayer;
        if (!subject.groups && !isLayer) {
            partner = results.nodes->match.partnerOf(subject.place, side);
        }
        if (!partner && !subject.groups && results.layers) {
            partner = results.layers->partnerOf(subject.place, side);
            isLayer = true;
        }
        const std::optional<PanelId> found = partner ? sides[1 - side]->findPanel(*partner, isLayer) : std::nullopt;
        partners.push_back(found ? Json(*found) : Json());
    }
    return partners;
}

}  // namespace netloupe::html
