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

TableColumn columnNamed(std::string_view wanted) {
    static constexpr std::pair<std::string_view, TableColumn> columns[] = {
        {"type", &TableRow::type},       {"domain", &TableRow::domain},         {"mode", &TableRow::mode},
        {"since", &TableRow::since},     {"category", &TableRow::category},     {"display", &TableRow::display},
        {"kind", &TableRow::kind},       {"roles", &TableRow::roles},           {"weight", &TableRow::weight},
        {"layout", &TableRow::layout},   {"traits", &TableRow::traits},         {"inputs", &TableRow::inputs},
        {"outputs", &TableRow::outputs}, {"attributes", &TableRow::attributes}, {"summary", &TableRow::summary},
    };
    for (const auto& [name, column] : columns) {
        if (name == wanted) {
            return column;
        }
    }
    throw TableError("unknown column", wanted);
}

}  // namespace

std::vector<TableColumn> columnsOf(std::string_view header) {
    std::vector<TableColumn> columns;
    std::ranges::transform(split(header, '\t'), std::back_inserter(columns), columnNamed);
    if (columns.empty() || columns[0] != &TableRow::type) {
        throw TableError("the type must be the first column of", header);
    }
    return columns;
}

TableRow cellsOf(std::string_view line, std::span<const TableColumn> columns) {
    TableRow row;
    std::string_view rest = line;
    for (const TableColumn column : columns) {
        const std::string_view cell = rest.substr(0, rest.find('\t'));
        row.*column = cell;
        rest.remove_prefix(std::min(cell.size() + 1, rest.size()));
    }
    if (!rest.empty()) {
        throw TableError("more cells than columns in", line);
    }
    return row;
}

OperatorInfo parseRow(const TableRow& row, const OperatorInfo* earlier) {
    const bool isLaterVersion = earlier != nullptr && row.mode.empty();
    if (row.kind.empty() && !isLaterVersion) {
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
                      .meaning = parseMeaning(row, earlier != nullptr ? earlier->meaning : nullptr)};
    const auto isImplied = [](const AttributeInfo& attribute) { return attribute.type.starts_with("implied"); };
    std::ranges::copy_if(info.attributes, std::back_inserter(info.implied), isImplied);
    std::erase_if(info.attributes, isImplied);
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
