#include "formats/operators/meaning_cells.h"

#include <algorithm>

#include "core/text/plain_text.h"
#include "formats/operators/table_error.h"

namespace netloupe {
namespace {

template <class Enum>
Enum memberNamed(std::span<const std::string_view> names, std::string_view name, std::string_view problem) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw TableError(problem, name);
    }
    return static_cast<Enum>(found - names.begin());
}

/// Takes the text up to the separator, and the separator.
std::string_view takeUntil(std::string_view& text, std::string_view separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + separator.size(), text.size()));
    return taken;
}

MeaningCondition parseCondition(std::string_view text) {
    std::string_view rest = text;
    MeaningCondition condition;
    condition.attribute = takeUntil(rest, "=");
    condition.words = split(rest, '|');
    const bool lacksAPart = condition.attribute.empty() || rest.empty() || std::ranges::count(condition.words, "") > 0;
    if (lacksAPart || text.find(' ') != std::string_view::npos || rest.find('=') != std::string_view::npos) {
        throw TableError("expected ATTRIBUTE=WORD in place of", text);
    }
    return condition;
}

/// As in "out,in if transposed=1; in,out".
template <class Value>
MeaningCases<Value> parseCases(std::string_view cell, Value (*parseValue)(std::string_view)) {
    MeaningCases<Value> cases;
    while (!cell.empty()) {
        std::string_view text = takeUntil(cell, "; ");
        if (!cases.empty() && cases.back().conditions.empty()) {
            throw TableError("a case without a condition hides", text);
        }
        const std::string_view value = takeUntil(text, " if ");
        if (value.empty()) {
            throw TableError("a case has no value before", text);
        }
        cases.push_back({parseValue(value), {}});
        while (!text.empty()) {
            cases.back().conditions.push_back(parseCondition(takeUntil(text, " and ")));
        }
    }
    return cases;
}

std::vector<OperatorKind> parseSteps(std::string_view text) {
    std::vector<OperatorKind> steps;
    for (const std::string_view name : split(text, '+')) {
        steps.push_back(memberNamed<OperatorKind>(kindNames(), name, "unknown kind"));
    }
    return steps;
}

std::vector<RoleRecord> parseRoles(std::string_view text) {
    std::vector<RoleRecord> records;
    for (std::string_view entry : split(text, ',')) {
        RoleRecord record;
        if (entry.find(':') != std::string_view::npos) {
            record.port = takeUntil(entry, ":");
        } else if (entry.ends_with('*')) {
            record.repeats = true;
            entry.remove_suffix(1);
        }
        record.role = memberNamed<InputRole>(roleNames(), entry, "unknown role");
        if (!records.empty() && records.back().repeats && !record.repeats) {
            throw TableError("roles that repeat must come last in", text);
        }
        if (!records.empty() && records.back().port.empty() != record.port.empty()) {
            throw TableError("roles go either by position or by port in", text);
        }
        records.push_back(record);
    }
    return records;
}

std::vector<WeightAxis> parseWeightAxes(std::string_view text) {
    std::vector<WeightAxis> axes;
    for (const std::string_view name : split(text, ',')) {
        axes.push_back(memberNamed<WeightAxis>(weightAxisNames(), name, "unknown axis"));
    }
    if (std::ranges::count_if(axes, [](WeightAxis axis) { return axis >= WeightAxis::Kernel; }) > 1) {
        throw TableError("only one word can stand for several axes in", text);
    }
    return axes;
}

DataLayout parseLayout(std::string_view text) {
    return memberNamed<DataLayout>(layoutNames(), text, "unknown layout");
}

}  // namespace

std::shared_ptr<const MeaningRecord> parseMeaning(const MeaningCells& cells,
                                                  const std::shared_ptr<const MeaningRecord>& earlier) {
    if (earlier && cells == MeaningCells()) {
        return earlier;
    }
    MeaningRecord record = earlier ? *earlier : MeaningRecord();
    if (!cells.kind.empty()) {
        record.steps = parseCases(cells.kind, parseSteps);
    }
    if (!cells.roles.empty()) {
        record.roles = parseCases(cells.roles, parseRoles);
    }
    if (!cells.weight.empty()) {
        record.weightAxes = parseCases(cells.weight, parseWeightAxes);
    }
    if (!cells.layout.empty()) {
        record.layout = parseCases(cells.layout, parseLayout);
    }
    for (const std::string_view name : split(cells.traits, ',')) {
        record.traits.add(memberNamed<Trait>(traitNames(), name, "unknown trait"));
    }
    return std::make_shared<const MeaningRecord>(std::move(record));
}

}  // namespace netloupe
