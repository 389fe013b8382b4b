#include "formats/operators/operator_table.h"

#include <algorithm>

#include "core/text/plain_text.h"
#include "formats/operators/table_error.h"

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

/// An operator's rule holds for all of its modes.
void giveRule(std::vector<OperatorInfo>& rows, const OperatorName& name, const RuleLine& line, bool hasModes) {
    bool hasRow = false;
    for (OperatorInfo& info : rows) {
        const bool isOfDomain = info.domain == name.domain || (hasModes && name.domain.empty());
        if (isOfDomain && info.since >= name.since) {
            info.rule = line.rule;
            info.words = line.words;
            hasRow = true;
        }
    }
    if (!hasRow) {
        throw TableError("there is a rule but no row for", name.type);
    }
}

}  // namespace

OperatorTable::OperatorTable(std::string_view text, std::string_view rules)
    : ruleLines_(ruleLinesOf(rules)), parameterNames_(parameterNamesIn(rules)) {
    const std::vector<std::string_view> lines = split(text, '\n');
    columns_ = columnsOf(lines.at(0));
    operators_.reserve(lines.size());
    for (const std::string_view line : std::span(lines).subspan(1)) {
        if (!line.empty()) {
            operators_[line.substr(0, line.find('\t'))].lines.push_back(line);
        }
    }
    for (const RuleLine& line : ruleLines_) {
        for (const OperatorName& name : line.operators) {
            const auto found = operators_.find(name.type);
            if (found == operators_.end()) {
                throw TableError("there is a rule but no row for", name.type);
            }
            found->second.rules.emplace_back(&name, &line);
        }
    }
}

std::vector<OperatorInfo> OperatorTable::parse(const Operator& entry) const {
    std::vector<OperatorInfo> rows;
    rows.reserve(entry.lines.size());
    bool hasModes = false;
    for (const std::string_view line : entry.lines) {
        const TableRow row = cellsOf(line, columns_);
        OperatorInfo info = parseRow(row, rowBefore(row, rows));
        info.parameterNames = parameterNames_;
        for (const OperatorInfo& other : rows) {
            if (other.domain == info.domain && other.since >= info.since) {
                throw TableError("a row is repeated or out of order for", row.type);
            }
        }
        rows.push_back(std::move(info));
        hasModes = hasModes || !row.mode.empty();
    }
    for (const auto& [name, line] : entry.rules) {
        giveRule(rows, *name, *line, hasModes);
    }
    return rows;
}

std::span<const OperatorInfo> OperatorTable::rowsOf(std::string_view type) const {
    const auto found = operators_.find(type);
    if (found == operators_.end()) {
        return {};
    }
    const Operator& entry = found->second;
    if (!entry.isParsed) {
        const std::scoped_lock lock(parsing_);
        if (!entry.isParsed) {
            entry.rows = parse(entry);
            entry.isParsed = true;
        }
    }
    return entry.rows;
}

const OperatorInfo* OperatorTable::find(std::string_view type, std::string_view domain,
                                        std::int64_t operatorSet) const {
    const OperatorInfo* best = nullptr;
    for (const OperatorInfo& info : rowsOf(type)) {
        if (info.domain == domain && (best == nullptr || info.since <= operatorSet)) {
            best = &info;
        }
    }
    return best;
}

std::vector<std::string_view> OperatorTable::types() const {
    std::vector<std::string_view> names;
    std::ranges::transform(operators_, std::back_inserter(names), [](const auto& entry) { return entry.first; });
    return names;
}

}  // namespace netloupe
