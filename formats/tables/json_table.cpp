#include <algorithm>

#include "core/model/errors.h"
#include "formats/json/json_document.h"
#include "formats/tables/table_readers.h"

namespace netloupe::tables {
namespace {

void setCell(DataTable& table, const std::string& title, const JsonValue& value) {
    if (value.is_structured() || value.is_null()) {
        return;
    }
    const std::size_t column = std::ranges::find(table.titles, title) - table.titles.begin();
    if (column == table.titles.size()) {
        table.titles.push_back(title);
    }
    checkTableSize(table.rows.size(), table.titles.size());
    std::vector<DataCell>& row = table.rows.back();
    row.resize(std::max(row.size(), column + 1));
    row[column] = cellFromText(value.is_string() ? value.get<std::string>() : value.dump());
}

void addRecord(DataTable& table, const JsonValue& record) {
    if (!record.is_object()) {
        setCell(table, "value", record);
        return;
    }
    for (const auto& field : record.items()) {
        setCell(table, field.key(), field.value());
    }
}

}  // namespace

DataTable tableFromJson(const ByteRange& file) {
    DataTable table;
    readJson(file, [&](const JsonValue& root) {
        // Tools like to wrap their one list in an object.
        const JsonValue& entries =
            root.is_object() && root.size() == 1 && root.begin()->is_array() ? *root.begin() : root;
        for (const auto& entry : entries.items()) {
            table.rows.emplace_back();
            if (entries.is_object()) {
                setCell(table, "", entry.key());
            }
            addRecord(table, entry.value());
        }
    });
    std::ranges::for_each(table.rows, [&](std::vector<DataCell>& row) { row.resize(table.titles.size()); });
    return table;
}

}  // namespace netloupe::tables
