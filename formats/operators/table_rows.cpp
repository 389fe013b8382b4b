#include "formats/operators/table_rows.h"

#include <algorithm>

#include "core/text/plain_text.h"
#include "formats/operators/table_error.h"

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
        if (colon > equals) {
            throw TableError("expected NAME:TYPE in place of", item);
        }
        const std::string_view type = item.substr(colon + 1, equals - colon - 1);
        const std::string_view defaultText = item.substr(std::min(equals + 1, item.size()));
        attributes.push_back({item.substr(0, colon), type, defaultText, required});
    }
    return attributes;
}

Category parseCategory(std::string_view name) {
    const auto* found = std::ranges::find(categoryNames, name);
    if (found == categoryNames.end()) {
        throw TableError("unknown category", name);
    }
    return static_cast<Category>(found - categoryNames.begin());
}

std::int64_t parseSince(std::string_view text) {
    const std::optional<std::int64_t> since = text.empty() ? 0 : parseNumber<std::int64_t>(text);
    if (!since) {
        throw TableError("expected the number of an operator set in place of", text);
    }
    return *since;
}

std::string_view* cellIn(TableRow& row, std::string_view column) {
    const std::pair<std::string_view, std::string_view*> cells[] = {{"type", &row.type},
                                                                    {"domain", &row.domain},
                                                                    {"mode", &row.mode},
                                                                    {"since", &row.since},
                                                                    {"category", &row.category},
                                                                    {"display", &row.display},
                                                                    {"kind", &row.meaning.kind},
                                                                    {"roles", &row.meaning.roles},
                                                                    {"weight", &row.meaning.weight},
                                                                    {"layout", &row.meaning.layout},
                                                                    {"traits", &row.meaning.traits},
                                                                    {"inputs", &row.inputs},
                                                                    {"outputs", &row.outputs},
                                                                    {"attributes", &row.attributes},
                                                                    {"summary", &row.summary}};
    for (const auto& [name, cell] : cells) {
        if (name == column) {
            return cell;
        }
    }
    throw TableError("unknown column", column);
}

}  // namespace

TableRow cellsOf(std::string_view line, std::span<const std::string_view> columns) {
    TableRow row;
    std::string_view rest = line;
    for (const std::string_view column : columns) {
        const std::string_view cell = rest.substr(0, rest.find('\t'));
        *cellIn(row, column) = cell;
        rest.remove_prefix(std::min(cell.size() + 1, rest.size()));
    }
    if (!rest.empty()) {
        throw TableError("more cells than columns in", line);
    }
    return row;
}

OperatorInfo parseRow(const TableRow& row, const OperatorInfo* earlier) {
    const bool isLaterVersion = earlier != nullptr && row.mode.empty();
    if (row.meaning.kind.empty() && !isLaterVersion) {
        throw TableError("no kind is stated for", row.type);
    }
    OperatorInfo info{.domain = row.mode.empty() ? row.domain : row.mode,
                      .type = row.type,
                      .since = parseSince(row.since),
                      .displayType = row.display,
                      .summary = row.summary,
                      .inputs = parsePorts(row.inputs),
                      .outputs = parsePorts(row.outputs),
                      .attributes = parseAttributes(row.attributes),
                      .meaning = parseMeaning(row.meaning, earlier != nullptr ? earlier->meaning : nullptr)};
    info.category = earlier != nullptr && row.category.empty() ? earlier->category : parseCategory(row.category);
    if (earlier != nullptr && row.summary.empty()) {
        info.summary = earlier->summary;
    }
    if (earlier != nullptr && !row.mode.empty() && row.inputs.empty()) {
        info.inputs = earlier->inputs;
    }
    return info;
}

}  // namespace netloupe
