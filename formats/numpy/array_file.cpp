#include "formats/numpy/array_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/arrays/numpy_data.h"
#include "formats/binary/paged_bytes.h"
#include "formats/json/json_document.h"

namespace netloupe::numpy {
namespace {

char jsonSpellingOf(char mark) {
    switch (mark) {
        case '(': return '[';
        case 'T': return 't';
        case 'F': return 'f';
        default: return mark;
    }
}

/// The header is a Python literal, which differs from JSON only in its spelling.
std::string asJson(std::string_view literal) {
    std::string json;
    for (std::size_t at = 0; at < literal.size(); ++at) {
        const char mark = literal[at];
        if (mark == '\'' || mark == '"') {
            std::string text;
            for (++at; at < literal.size() && literal[at] != mark; ++at) {
                text += literal[literal[at] == '\\' && at + 1 < literal.size() ? ++at : at];
            }
            json += JsonValue(text).dump(-1, ' ', false, JsonValue::error_handler_t::replace);
        } else if (mark == ')' || mark == ']' || mark == '}') {
            json.resize(json.size() - (json.ends_with(',') ? 1 : 0));
            json += mark == ')' ? ']' : mark;
        } else if (mark != ' ' && mark != 'L' && (mark != 'u' || json.ends_with("tr"))) {
            // Python 2 writes 3L and u'name'.
            json += jsonSpellingOf(mark);
        }
    }
    return json;
}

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

std::uint64_t bytesFor(std::span<const std::int64_t> shape, std::uint64_t width) {
    const std::optional<std::uint64_t> count = elementCountOf(shape);
    if (!count || shape.size() > mostAxes || (width > 0 && *count > UINT64_MAX / 4 / width)) {
        throw FormatError("its shape has a negative size, or too many axes or elements");
    }
    return *count * width;
}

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

}  // namespace

ArrayFile readArrayFile(const ByteRange& file) {
    constexpr std::uint64_t longestHeader = 1U << 20U;
    PagedBytes bytes(file);
    if (file.head(arrayMark.size()) != arrayMark) {
        throw FormatError(file.offset(), "it lacks the mark of a .npy file");
    }
    const auto major = bytes.scalar<std::uint8_t>(6, "the version");
    const std::uint64_t start = major == 1 ? 10 : 12;
    const std::uint64_t size =
        major == 1 ? bytes.scalar<std::uint16_t>(8, "the header") : bytes.scalar<std::uint32_t>(8, "the header");
    if (size > longestHeader) {
        bytes.fail(8, "its header is larger than 1 MiB");
    }
    const std::string literal = bytes.text(start, size, "the header");
    ArrayFile array{.data = file.from(start + size),
                    .version = fmt::format("{}.{}", major, bytes.scalar<std::uint8_t>(7, "the version"))};
    try {
        readJson(ByteRange::holding(asJson(literal)), [&](const JsonValue& header) {
            const auto shape = integersIn(header.at("shape"));
            const bool columnMajor = header.at("fortran_order").get<bool>();
            if (header.at("descr").is_array()) {
                readRecords(array, header["descr"], shape, columnMajor);
                return;
            }
            const std::string descriptor = header["descr"].get<std::string>();
            array.neededBytes = bytesFor(shape, numpyWidth(descriptor));
            array.tensor = numpyTensor(descriptor, shape, columnMajor,
                                       array.data.slice(0, std::min(array.neededBytes, array.data.size())));
        });
    } catch (const FormatError&) {
        bytes.fail(start, "its header describes no array: " +
                              shortened(literal.substr(0, literal.find_last_not_of(" \n") + 1), 120));
    }
    return array;
}

}  // namespace netloupe::numpy
