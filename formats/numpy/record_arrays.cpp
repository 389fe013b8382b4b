#include "formats/numpy/record_arrays.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/arrays/numpy_data.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe::numpy {
namespace {

/// One field of every record, side by side.
class FieldSource : public Source {
public:
    FieldSource(ByteRange records, std::uint64_t recordSize, std::uint64_t start, std::uint64_t width)
        : records_(std::move(records)), recordSize_(recordSize), start_(start), width_(width) {}

    const std::string& name() const override { return records_.source()->name(); }
    std::uint64_t size() const override { return recordSize_ == 0 ? 0 : records_.size() / recordSize_ * width_; }
    SourcePtr openSideFile(std::string_view path) const override { return records_.source()->openSideFile(path); }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        PagedBytes bytes(records_);
        for (std::size_t count = 0; !out.empty(); out = out.subspan(count), offset += count) {
            count = std::min(out.size(), width_ - offset % width_);
            bytes.read(offset / width_ * recordSize_ + start_ + offset % width_, out.first(count), "a record");
        }
    }

private:
    ByteRange records_;
    std::uint64_t recordSize_;
    std::uint64_t start_;
    std::uint64_t width_;
};

struct RecordField {
    std::string name;
    std::string descriptor;
    std::vector<std::int64_t> shape;
    std::uint64_t start = 0;
    std::uint64_t width = 0;
};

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
            fields.push_back({name, descriptor, shape, at, width});
        }
        at += width;
    }
    return at;
}

}  // namespace

void readRecords(ArrayFile& array, const JsonValue& entries, const std::vector<std::int64_t>& shape, bool columnMajor) {
    std::vector<RecordField> fields;
    const std::uint64_t recordSize = listFields(entries, {}, 0, fields);
    array.neededBytes = bytesFor(shape, recordSize);
    const ByteRange records = array.data.slice(0, std::min(array.neededBytes, array.data.size()));
    std::vector<std::string> summary;
    for (const RecordField& field : fields) {
        std::vector<std::int64_t> whole = shape;
        whole.insert(whole.end(), field.shape.begin(), field.shape.end());
        Tensor tensor =
            numpyTensor(field.descriptor, whole, columnMajor,
                        ByteRange(std::make_shared<FieldSource>(records, recordSize, field.start, field.width)));
        if (columnMajor && !field.shape.empty()) {
            tensor.setProblem(DataState::Unsupported, "it is a list within records in Fortran's order");
        }
        summary.push_back(fmt::format("{}:{}", field.name, tensor.dtype.name()));
        array.fields.push_back({field.name, {std::make_shared<const Tensor>(std::move(tensor))}});
    }
    array.tensor = {.dtype = DataType::foreign(shortened(fmt::format("record<{}>", fmt::join(summary, ",")), 200)),
                    .shape = shape,
                    .storedBytes = records.size()};
    array.tensor.setProblem(DataState::Unsupported, "it holds records, whose fields are tensors in its metadata");
}

}  // namespace netloupe::numpy
