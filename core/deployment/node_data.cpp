#include "core/deployment/node_data.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <fmt/format.h>

#include "core/analysis/lookup.h"
#include "core/layers/detail.h"
#include "core/layers/layer_lookup.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

/// Finds nodes by their own names first, then by their results', and then by their layers'.
class NodeNames {
public:
    NodeNames(const Model& model, const Progress& progress) : model_(model) {
        for (std::size_t id = 0; id < model.graphs.size(); ++id) {
            const Graph& graph = model.graphs[id];
            for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
                add(names_[0], graph.nodes[node].name, Place::of(idAt<GraphId>(id), idAt<NodeId>(node)));
            }
            for (const Value& value : graph.values) {
                if (value.producer != noNode) {
                    add(names_[1], value.name, Place::of(idAt<GraphId>(id), value.producer));
                }
            }
        }
        if (const GraphId graph = comparedGraph(model); !model[graph].nodes.empty()) {
            for (const SearchAlias& layer : layerAliases(model, graph, progress)) {
                add(names_[2], layer.name, layer.place);
            }
        }
    }

    std::optional<Place> find(const std::string& name) const {
        for (const Names& names : names_) {
            if (const auto found = names.find(name); found != names.end() && found->second) {
                return found->second;
            }
        }
        const std::size_t index = indexIn(name).value_or(SIZE_MAX);
        return index < model_[mainGraph].nodes.size() ? std::optional(Place::of(mainGraph, idAt<NodeId>(index)))
                                                      : std::nullopt;
    }

private:
    /// A name that several have leads to none.
    using Names = std::unordered_map<std::string, std::optional<Place>>;

    static void add(Names& names, const std::string& name, const Place& place) {
        if (const auto [entry, isNew] = names.try_emplace(name, place); !isNew || name.empty()) {
            entry->second.reset();
        }
    }

    const Model& model_;
    std::array<Names, 3> names_;
};

bool isTitledAsNames(const DataTable& table, std::size_t column) {
    constexpr std::size_t mostRowsAbove = 8;
    const auto fits = [](const std::string& title) {
        const std::string word = lowerCase(title);
        return word.ends_with("name") || word == "node" || word == "layer";
    };
    const auto top = std::span(table.rows).first(std::min(table.rows.size(), mostRowsAbove));
    return table.titles.empty() ? std::ranges::any_of(top, [&](const auto& row) { return fits(row[column].text); })
                                : fits(table.titles[column]);
}

/// Nodes are often named by numbers, so a column of counts can seem to name them. Words count first, and then a title.
std::size_t namingColumn(const DataTable& table, const NodeNames& names) {
    std::vector<std::tuple<std::size_t, bool, std::size_t>> merits;
    for (std::size_t column = 0; column < table.rows[0].size(); ++column) {
        std::size_t words = 0;
        std::size_t numbers = 0;
        for (const std::vector<DataCell>& row : table.rows) {
            (row[column].number ? numbers : words) += names.find(row[column].text) ? 1 : 0;
        }
        merits.emplace_back(words > numbers ? words : 0, words + numbers > 0 && isTitledAsNames(table, column),
                            words + numbers);
    }
    return std::ranges::max_element(merits) - merits.begin();
}

/// The last row without numbers before the first that names a node. A spreadsheet can have a caption above it.
std::optional<std::size_t> titleRowOf(const DataTable& table, const NodeNames& names, std::size_t naming) {
    std::optional<std::size_t> found;
    for (std::size_t row = 0; table.titles.empty() && row < table.rows.size(); ++row) {
        const std::vector<DataCell>& cells = table.rows[row];
        const bool hasNumbers =
            std::ranges::any_of(cells, [](const DataCell& cell) { return cell.number.has_value(); });
        const bool isFull = std::ranges::count(cells, "", &DataCell::text) <= 1;
        const bool followsFullTitles = found && std::ranges::count(table.rows[*found], "", &DataCell::text) == 0;
        if (names.find(cells[naming].text) && (row > 0 || hasNumbers)) {
            break;
        }
        found = row == 0 || (!hasNumbers && isFull && !followsFullTitles) ? std::optional(row) : found;
    }
    return found;
}

void addUp(std::vector<DataCell>& sums, const std::vector<DataCell>& cells) {
    for (std::size_t column = 0; column < sums.size(); ++column) {
        if (cells[column].number) {
            const double sum = sums[column].number.value_or(0) + *cells[column].number;
            sums[column] = {fmt::format("{:.6g}", sum), std::isfinite(sum) ? std::optional(sum) : std::nullopt};
        }
    }
}

void addColumn(NodeData& data, std::string title) {
    const std::size_t column = data.columns.size();
    std::size_t numbers = 0;
    std::size_t texts = 0;
    for (const NodeData::Row& row : data.rows) {
        numbers += row.cells[column].number ? 1 : 0;
        texts += !row.cells[column].number && !row.cells[column].text.empty() ? 1 : 0;
    }
    data.columns.push_back({std::move(title), numbers > 0 && numbers >= texts});
    data.wordsAmongNumbers += data.columns.back().isNumeric ? texts : 0;
}

auto orderOfPlace(const Place& place) {
    return std::pair(place.graph, place.node);
}

}  // namespace

const NodeData::Row* NodeData::rowOf(const Place& node) const {
    const auto found =
        std::ranges::lower_bound(rows, orderOfPlace(node), {}, [](const Row& row) { return orderOfPlace(row.node); });
    return found != rows.end() && found->node == node ? &*found : nullptr;
}

std::size_t NodeData::usualColumn() const {
    const auto meritOf = [](const Column& column) {
        const std::string word = lowerCase(column.title);
        const bool numbersRows = word == "column 1" || word == "id" || word == "index" || word == "#";
        return std::pair(!numbersRows, column.isNumeric);
    };
    return std::ranges::max_element(columns, {}, meritOf) - columns.begin();
}

std::size_t NodeData::columnTitled(std::string_view title) const {
    std::vector<std::string> titles;
    for (const Column& column : columns) {
        if (lowerCase(column.title) == lowerCase(title)) {
            return titles.size();
        }
        titles.push_back('\'' + shortened(column.title, 40) + '\'');
    }
    throw Error(fmt::format("it has no column '{}', only {}", shortened(title, 40), listedNames(titles)));
}

std::string NodeData::summary() const {
    std::string text = "figures for " + counted(rows.size(), "node");
    if (repeatedRows > 0) {
        text += fmt::format("; {} added to an earlier one", counted(repeatedRows, "row"));
    }
    if (wordsAmongNumbers > 0) {
        text += fmt::format("; {} without a number left out of the sums", counted(wordsAmongNumbers, "cell"));
    }
    if (!unmatched.empty()) {
        text += fmt::format("; no single node for {}: {}", counted(unmatched.size(), "row"), listedNames(unmatched));
    }
    return text;
}

NodeData matchNodeData(const ModelPtr& model, const DataTable& table, const Progress& progress) {
    if (table.rows.empty() || table.rows[0].size() < 2) {
        throw Error("it needs a column of names and at least one of figures");
    }
    const NodeNames names(*model, progress);
    const std::size_t naming = namingColumn(table, names);
    NodeData data{model};
    std::map<std::pair<GraphId, NodeId>, NodeData::Row> rows;
    const auto addRow = [&](std::vector<DataCell> cells) {
        const std::string name = cells[naming].text;
        cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(naming));
        const std::optional<Place> node = names.find(name);
        if (!node) {
            data.unmatched.push_back(shortened(name, 80));
        } else if (const auto [entry, isNew] = rows.try_emplace(orderOfPlace(*node), NodeData::Row{*node, cells});
                   !isNew) {
            addUp(entry->second.cells, cells);
            ++data.repeatedRows;
        }
    };
    const std::optional<std::size_t> titleRow = titleRowOf(table, names, naming);
    for (const std::vector<DataCell>& row : std::span(table.rows).subspan(titleRow ? *titleRow + 1 : 0)) {
        progress.throwIfCancelled();
        addRow(row);
    }
    if (rows.empty()) {
        throw Error("none of its rows names a node of the model");
    }
    std::ranges::for_each(rows, [&](auto& entry) { data.rows.push_back(std::move(entry.second)); });
    std::vector<std::string> titles = table.titles;
    if (titleRow) {
        std::ranges::transform(table.rows[*titleRow], std::back_inserter(titles), &DataCell::text);
    }
    titles.resize(table.rows[0].size());
    for (std::size_t column = 0; column < titles.size(); ++column) {
        if (column != naming) {
            addColumn(data, titles[column].empty() ? fmt::format("column {}", column + 1) : titles[column]);
        }
    }
    return data;
}

}  // namespace netloupe
