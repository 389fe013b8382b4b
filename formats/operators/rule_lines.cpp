#include "formats/operators/rule_lines.h"

#include "core/text/plain_text.h"
#include "formats/operators/table_error.h"

namespace netloupe {
namespace {

OperatorName parseOperatorName(std::string_view text) {
    OperatorName name;
    if (const std::size_t at = text.find('@'); at != std::string_view::npos) {
        const std::optional<std::int64_t> since = parseNumber<std::int64_t>(text.substr(at + 1));
        if (!since) {
            throw TableError("expected the number of an operator set in", text);
        }
        name.since = *since;
        text = text.substr(0, at);
    }
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        name.domain = text.substr(0, colon);
        text.remove_prefix(colon + 1);
    }
    name.type = text;
    return name;
}

/// A line that starts with a tab continues the one before it.
std::string_view takeEntry(std::string_view& text) {
    std::size_t end = text.find('\n');
    while (end != std::string_view::npos && text.substr(end + 1).starts_with('\t')) {
        end = text.find('\n', end + 1);
    }
    const std::string_view entry = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    return entry;
}

}  // namespace

std::string_view parameterNamesIn(std::string_view text) {
    constexpr std::string_view start = "parameters\t";
    return text.starts_with(start) ? takeEntry(text).substr(start.size()) : std::string_view();
}

std::vector<RuleLine> ruleLinesOf(std::string_view text) {
    std::vector<RuleLine> lines;
    std::string_view words;
    while (!text.empty()) {
        const std::string_view entry = takeEntry(text);
        const bool isContinued = entry.find('\n') != std::string_view::npos;
        if (entry.empty() || (entry.starts_with('#') && !isContinued)) {
            continue;
        }
        const std::size_t tab = entry.find('\t');
        if (tab == 0 || tab == std::string_view::npos || tab > entry.find('\n')) {
            throw TableError("expected operators, a tab and a rule in", entry);
        }
        if (entry.substr(0, tab) == "words") {
            words = entry.substr(tab + 1);
            continue;
        }
        if (entry.substr(0, tab) == "parameters") {
            continue;
        }
        lines.push_back({{}, entry.substr(tab + 1), words});
        for (const std::string_view name : split(entry.substr(0, tab), ' ')) {
            lines.back().operators.push_back(parseOperatorName(name));
        }
    }
    return lines;
}

}  // namespace netloupe
