#include "formats/operators/operator_table.h"

#include <algorithm>
#include <stdexcept>

#include "core/text/plain_text.h"

namespace netloupe {
namespace {

bool takeSuffix(std::string_view& text, char suffix) {
    const bool found = text.ends_with(suffix);
    text.remove_suffix(found ? 1 : 0);
    return found;
}

std::vector<PortInfo> parsePorts(std::string_view list) {
    std::vector<PortInfo> ports;
    for (std::string_view name : split(list, ',')) {
        const bool optional = takeSuffix(name, '?');
        const bool variadic = takeSuffix(name, '*');
        ports.push_back({name, optional, variadic});
    }
    return ports;
}

std::vector<AttributeInfo> parseAttributes(std::string_view list) {
    std::vector<AttributeInfo> attributes;
    for (std::string_view item : split(list, ',')) {
        const bool required = takeSuffix(item, '!');
        const std::size_t colon = item.find(':');
        const std::size_t equals = std::min(item.find('='), item.size());
        attributes.push_back({item.substr(0, colon), item.substr(colon + 1, equals - colon - 1),
                              item.substr(std::min(equals + 1, item.size())), required});
    }
    return attributes;
}

Category parseCategory(std::string_view name) {
    const auto* found = std::ranges::find(categoryNames, name);
    if (found == categoryNames.end()) {
        throw std::logic_error("an operator table has the unknown category " + std::string(name));
    }
    return static_cast<Category>(found - categoryNames.begin());
}

}  // namespace

OperatorTable::OperatorTable(std::string_view text, std::string_view rules) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::vector<std::string_view> columns = split(lines.at(0), '\t');
    for (const std::string_view line : std::span(lines).subspan(1)) {
        if (line.empty()) {
            continue;
        }
        const std::vector<std::string_view> cells = split(line, '\t');
        const auto cell = [&](std::string_view column) {
            const auto position = static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
            return position < cells.size() ? cells[position] : std::string_view();
        };
        std::vector<OperatorInfo>& versions = versions_[cell("type")];
        OperatorInfo info{.domain = cell("mode").empty() ? cell("domain") : cell("mode"),
                          .type = cell("type"),
                          .since = parseNumber<std::int64_t>(cell("since")).value_or(0),
                          .displayType = cell("display"),
                          .summary = cell("summary"),
                          .inputs = parsePorts(cell("inputs")),
                          .outputs = parsePorts(cell("outputs")),
                          .attributes = parseAttributes(cell("attributes"))};
        if (cell("category").empty() && !versions.empty()) {
            info.category = versions.back().category;
            info.summary = versions.back().summary;
        } else {
            info.category = parseCategory(cell("category"));
            info.summary = info.summary.empty() && !cell("mode").empty() ? versions.front().summary : info.summary;
        }
        versions.push_back(std::move(info));
    }
    addRules(rules, std::ranges::find(columns, "mode") != columns.end());
}

void OperatorTable::addRules(std::string_view rules, bool hasModes) {
    std::string_view typeNames;
    for (const std::string_view line : split(rules, '\n')) {
        const std::vector<std::string_view> cells = split(line, '\t');
        if (cells.size() != 2 || cells[0] == "dtypes") {
            typeNames = cells.size() == 2 ? cells[1] : typeNames;
            continue;
        }
        for (const std::string_view entry : split(cells[0], ' ')) {
            const std::vector<std::string_view> parts = split(entry, '@');
            const std::size_t colon = parts[0].find(':');
            const std::string_view domain = colon == std::string_view::npos ? "" : parts[0].substr(0, colon);
            const std::int64_t since = parts.size() > 1 ? parseNumber<std::int64_t>(parts[1]).value() : 0;
            for (OperatorInfo& info : versions_.at(parts[0].substr(colon + 1))) {
                if ((hasModes || info.domain == domain) && info.since >= since) {
                    info.rule = cells[1];
                    info.typeNames = typeNames;
                }
            }
        }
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
