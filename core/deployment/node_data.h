#pragma once

#include <map>
#include <memory>

#include "core/model/data_table.h"
#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

/// The user's own figures for the nodes of a model.
struct NodeData {
    struct Row {
        Place node;
        /// One for each column.
        std::vector<DataCell> cells;
    };

    struct Column {
        std::string title;
        /// Most of its cells that are not empty are numbers.
        bool isNumeric = false;
    };

    ModelPtr model;
    /// All but the one that names the nodes; at least one.
    std::vector<Column> columns;
    /// One for each node. The numbers of rows that name the same node are added up.
    std::vector<Row> rows;
    std::size_t repeatedRows = 0;
    std::size_t wordsAmongNumbers = 0;
    /// The names that no node has, or that several have.
    std::vector<std::string> unmatched;

    /// Null if it has none.
    const Row* rowOf(const Place& node) const;
    /// The first that is numeric, apart from one that numbers the rows.
    std::size_t usualColumn() const;
    /// In any case. Throws Error, which lists the columns.
    std::size_t columnTitled(std::string_view title) const;
    /// How many rows have found their node.
    std::string summary() const;
};

using NodeDataPtr = std::shared_ptr<const NodeData>;

/// A row names a node, its result or its layer, or has "@INDEX", in the column that does so most often. Throws Error if
/// no row does, and Cancelled.
NodeData matchNodeData(const ModelPtr& model, const DataTable& table, const Progress& progress = {});

}  // namespace netloupe
