#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/model/graph.h"
#include "formats/operators/rule_lines.h"
#include "formats/operators/table_rows.h"

namespace netloupe {

/// A format's table of operators, with its rules. docs/operator-tables.md describes both files. A model uses few of a
/// table's operators, so the rows of each are parsed when it is first asked for, on any thread.
class OperatorTable {
public:
    /// The texts must outlive the table. This and the lookups throw TableError.
    explicit OperatorTable(std::string_view text, std::string_view rules = {});

    /// The newest version that is not newer than `operatorSet`, or else the oldest; null for an unknown operator.
    const OperatorInfo* find(std::string_view type, std::string_view domain = {}, std::int64_t operatorSet = 0) const;

    /// All of its domains, versions and modes.
    std::span<const OperatorInfo> rowsOf(std::string_view type) const;

    std::vector<std::string_view> types() const;

private:
    struct Operator {
        std::vector<std::string_view> lines;
        std::vector<std::pair<const OperatorName*, const RuleLine*>> rules;
        mutable std::atomic<bool> isParsed = false;
        mutable std::vector<OperatorInfo> rows;
    };

    std::vector<OperatorInfo> parse(const Operator& entry) const;

    std::vector<TableColumn> columns_;
    std::vector<RuleLine> ruleLines_;
    std::string_view parameterNames_;
    std::unordered_map<std::string_view, Operator> operators_;
    mutable std::mutex parsing_;
};

}  // namespace netloupe
