#pragma once

#include <functional>
#include <set>
#include <string>

namespace netloupe::test {

struct FlatFile {
    /// As for flatBytes, and as for `--format`.
    std::string schema;
    std::string format;
    /// JSON for a small model. A walk adds the tables that it lacks.
    std::string skeleton;
    /// Makes a file of a buffer.
    std::function<std::string(const std::string&)> wrap = [](const std::string& buffer) { return buffer; };
};

/// Sets each field of each table of the schema in turn. Returns those, as "Table.field", that leave `info --json` as
/// it was, apart from warnings, or that make it fail.
std::set<std::string> hiddenFieldsOf(const FlatFile& file);

}  // namespace netloupe::test
