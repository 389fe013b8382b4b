#include "formats/numpy/record_arrays.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/arrays/record_fields.h"

namespace netloupe::numpy {
namespace {

/// Returns the end of the last. Nested records give names such as "position.x"; lists of them are stepped over.
std::uint64_t listFields(const JsonValue& entries, const std::string& prefix, std::uint64_t at,
                         std::vector<RecordField>& fields) {
    for (const JsonValue& entry : entries) {
        const std::string name = prefix + (entry.at(0).is_array() ? entry[0].at(1) : entry[0]).get<std::string>();
        const auto shape = entry.size() > 2 ? integersIn(entry.at(2)) : std::vector<std::int64_t>();
        if (name.size() > 256 || at > UINT32_MAX) {
            throw FormatError("its records are too large, or nested too deeply");
        }
        if (entry.at(1).is_array()) {
            std::vector<RecordField> hidden;
            at += bytesFor(shape, listFields(entry[1], name + '.', at, shape.empty() ? fields : hidden) - at);
            continue;
        }
        const std::string descriptor = entry[1].get<std::string>();
        const std::uint64_t width = bytesFor(shape, numpyWidth(descriptor));
        // Padding has no name.
        if (name != prefix) {
            fields.push_back({name, descriptor, shape, at});
        }
        at += width;
    }
    return at;
}

}  // namespace

void readRecords(ArrayFile& array, const JsonValue& entries, const ArrayLayout& layout) {
    std::vector<RecordField> fields;
    const std::uint64_t recordSize = listFields(entries, {}, 0, fields);
    array.isPickled =
        std::ranges::any_of(fields, [](const RecordField& field) { return isObjectType(field.descriptor); });
    array.neededBytes = bytesFor(layout.shape, recordSize);
    const ByteRange records = array.data.slice(0, std::min(array.neededBytes, array.data.size()));
    std::vector<std::string> summary;
    for (const RecordField& field : fields) {
        Tensor tensor = fieldTensor(field, recordSize, layout, records);
        tensor.name.clear();
        summary.push_back(fmt::format("{}:{}", field.name, tensor.dtype.name()));
        array.fields.push_back({field.name, {std::make_shared<const Tensor>(std::move(tensor))}});
    }
    array.tensor = {.dtype = DataType::foreign(shortened(fmt::format("record<{}>", fmt::join(summary, ",")), 200)),
                    .shape = layout.shape,
                    .storedBytes = records.size()};
    array.tensor.setProblem(DataState::Unsupported, "it holds records, whose fields are tensors in its metadata");
}

}  // namespace netloupe::numpy
