#include "formats/operators/operator_table.h"

#include <algorithm>

#include "formats/operators/rule_lines.h"
#include "formats/operators/table_error.h"
#include "formats/operators/table_rows.h"

namespace netloupe {
namespace {

/// A mode builds on the operator's own row, and a version on the one before it. Null for the first row.
const OperatorInfo* rowBefore(const TableRow& row, const std::vector<OperatorInfo>& rows) {
    if (!row.mode.empty()) {
        if (rows.empty()) {
            throw TableError("a mode comes before the row of", row.type);
        }
        return &rows.front();
    }
    return !rows.empty() && rows.back().domain == row.domain ? &rows.back() : nullptr;
}

}  // namespace

OperatorTable::OperatorTable(std::string_view text, std::string_view rules) {
    const std::vector<TableRow> rows = rowsOf(text);
    versions_.reserve(rows.size());
    for (const TableRow& row : rows) {
        std::vector<OperatorInfo>& versions = versions_[row.type];
        OperatorInfo info = parseRow(row, rowBefore(row, versions));
        for (const OperatorInfo& other : versions) {
            if (other.domain == info.domain && other.since >= info.since) {
                throw TableError("a row is repeated or out of order for", row.type);
            }
        }
        versions.push_back(std::move(info));
        hasModes_ = hasModes_ || !row.mode.empty();
    }
    for (const RuleLine& line : ruleLinesOf(rules)) {
        for (const OperatorName& name : line.operators) {
            bind(name, line);
        }
    }
}

void OperatorTable::bind(const OperatorName& name, const RuleLine& line) {
    bool hasRow = false;
    for (OperatorInfo& info : versions_[name.type]) {
        if ((hasModes_ || info.domain == name.domain) && info.since >= name.since) {
            info.rule = line.rule;
            info.typeNames = line.typeNames;
            hasRow = true;
        }
    }
    if (!hasRow) {
        throw TableError("there is a rule but no row for", name.type);
    }
}

const OperatorInfo* OperatorTable::find(std::string_view type, std::string_view domain,
                                        std::int64_t operatorSet) const {
    const auto versions = versions_.find(type);
    const OperatorInfo* best = nullptr;
    if (versions != versions_.end()) {
        for (const OperatorInfo& info : versions->second) {
            if (info.domain == domain && (best == nullptr || info.since <= operatorSet)) {
                best = &info;
            }
        }
    }
    return best;
}

std::vector<std::string_view> OperatorTable::types() const {
    std::vector<std::string_view> names;
    std::ranges::transform(versions_, std::back_inserter(names), [](const auto& entry) { return entry.first; });
    return names;
}

}  // namespace netloupe
