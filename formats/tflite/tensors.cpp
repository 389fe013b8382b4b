#include "formats/tflite/tensors.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/tensor/dequantize.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/arrays/offset_strings.h"
#include "formats/flat/flat_attributes.h"
#include "formats/tflite/scale_grids.h"
#include "formats/tflite/sparsity.h"

namespace netloupe::tflite {
namespace {

DataType dtypeOf(const FlatTable& record) {
    std::string name = lowerCase(record.memberName("type"));
    std::erase(name, '_');
    return name.empty() ? DataType::numbered(record.integer("type")) : dataTypeNamed(name);
}

ValueType declaredType(const FlatTable& record) {
    const std::vector<std::int64_t> sizes =
        record.vector(record.vector("shape_signature").empty() ? "shape" : "shape_signature").integers();
    return {
        dtypeOf(record), !sizes.empty() || record.flag("has_rank") ? std::optional(shapeOf(sizes)) : std::nullopt, {}};
}

void attachBuffer(Tensor& tensor, const FlatTable& record, const ByteRange& bytes) {
    if (record.has("sparsity")) {
        attachSparseData(tensor, bytes, record.table("sparsity"));
    } else if (tensor.dtype.element == ElementType::String) {
        attachOffsetStrings(tensor, bytes);
    } else {
        // Converters pad some buffers.
        const std::uint64_t needed = packedSize(tensor.dtype.element, tensor.elementCount());
        attachPlainData(tensor, needed > 0 && needed < bytes.size() ? bytes.slice(0, needed) : bytes);
    }
}

/// Whether the value's quantisation has all that the record of its details does.
bool saysAllOf(const FlatTable& details, const Value& value) {
    const bool hasGrid =
        details.is("MultiAxisQuantization") || (details.is("BlockwiseQuantization") && details.has("block_shape"));
    return value.details->quantization && !hasGrid && !details.is("CustomQuantization");
}

}  // namespace

TensorTable::TensorTable(const FlatTable& root, ByteRange file, DataProblems& problems)
    : root_(root), file_(std::move(file)), problems_(problems) {
    std::uint64_t end = 0;
    for (const FlatTable& buffer : root.vector("buffers").tables()) {
        end = std::max(end, static_cast<std::uint64_t>(buffer.integer("offset")) +
                                static_cast<std::uint64_t>(buffer.integer("size")));
    }
    problems.checkLength(file_, end);
    for (const FlatTable& buffer : root.vector("external_buffers").tables()) {
        external_.emplace(buffer.integer("id"), buffer);
    }
}

ByteRange TensorTable::bufferAt(std::int64_t number) const {
    const FlatVector buffers = root_.vector("buffers");
    if (number == 0 && buffers.empty()) {
        return {};
    }
    const FlatTable buffer = buffers.table(number);
    // Files over 2 GiB keep their data after the FlatBuffer. An offset of 1 is a placeholder.
    const auto offset = static_cast<std::uint64_t>(buffer.integer("offset"));
    return offset > 1 ? file_.slice(offset, buffer.integer("size"), "its buffer") : buffer.vector("data").bytes();
}

TensorPtr TensorTable::dataOf(const FlatTable& record, const Place& place) {
    Tensor tensor{.name = record.text("name"), .dtype = dtypeOf(record), .shape = record.vector("shape").integers()};
    const std::int64_t number = record.integer("buffer");
    try {
        if (const auto found = external_.find(record.integer("external_buffer"));
            found != external_.end() && found->first != 0) {
            const FlatTable& entry = found->second;
            const std::string location =
                root_.vector("external_buffer_groups").table(entry.integer("group")).text("name");
            if (const auto bytes = problems_.sideBytes(tensor, place, *file_.source(), location,
                                                       entry.integer("offset"), entry.integer("length"))) {
                attachBuffer(tensor, record, *bytes);
            }
            if (const std::string packing = entry.text("packing"); !packing.empty() && packing != "unpacked") {
                tensor.setProblem(DataState::Unsupported, "it has the packing " + shortened(packing, 60));
            }
            return std::make_shared<const Tensor>(std::move(tensor));
        }
        const ByteRange bytes = bufferAt(number);
        if (bytes.empty()) {
            return nullptr;
        }
        attachBuffer(tensor, record, bytes);
    } catch (const FormatError& error) {
        tensor.setProblem(DataState::Missing, error.what());
    }
    TensorPtr& shared = byBuffer_[number];
    if (!shared || shared->type() != tensor.type() || record.has("sparsity") || !shared->encoding.empty()) {
        shared = std::make_shared<const Tensor>(std::move(tensor));
    }
    return shared;
}

std::optional<Quantization> TensorTable::quantizationOf(const FlatTable& record, const FlatVector& tensors,
                                                        const Place& place) {
    const FlatTable stored = record.table("quantization");
    if (const FlatTable details = stored.table("details");
        details.is("BlockwiseQuantization") || details.is("MultiAxisQuantization")) {
        const auto part = [&](const char* field) {
            return details.integer(field) < 0 ? nullptr : dataOf(tensors.table(details.integer(field)), place);
        };
        const Quantization parts{.scales = part("scales"), .zeroPoints = part("zero_points")};
        return parts.scales ? std::optional(arrangedAs(details, parts, record.vector("shape").integers()))
                            : std::nullopt;
    }
    if (stored.vector("scale").empty()) {
        return std::nullopt;
    }
    const std::vector<std::int64_t> zeroPoints = stored.vector("zero_point").integers();
    // Converters have written the filter's axis on its bias too.
    const std::int64_t axis = record.vector("shape").size() == 1 ? 0 : stored.integer("quantized_dimension");
    Quantization linear = linearQuantization(stored.vector("scale").floats(), {}, axis);
    if (std::ranges::any_of(zeroPoints, [](std::int64_t zeroPoint) { return zeroPoint != 0; })) {
        linear.zeroPoints = vectorOf(ElementType::Int64, zeroPoints);
    }
    return linear;
}

Value TensorTable::valueOf(const FlatVector& tensors, std::int64_t number, const Place& place) {
    const FlatTable record = tensors.table(number);
    record.spend(unsharedValueSize +
                 sizeof(Dimension) * (record.vector("shape").size() + record.vector("shape_signature").size()));
    Value value{.name = record.text("name"), .type = declaredType(record)};
    if (record.flag("is_variable")) {
        value.details.edit().isState = true;
    }
    if (TensorPtr tensor = dataOf(record, place)) {
        value.setTensor(std::move(tensor));
        problems_.check(value, place);
    }
    if (std::optional<Quantization> quantization = quantizationOf(record, tensors, place)) {
        value.details.edit().quantization = std::make_shared<const Quantization>(std::move(*quantization));
    }
    Attributes metadata = attributesOf(record.table("quantization"), [&](const FlatVisit& visit) {
        const std::string_view field = visit.field.name;
        return visit.prefix.empty() && field != "min" && field != "max" &&
               (field != "details" || saysAllOf(record.table("quantization").table("details"), value));
    });
    if (value.details->isState) {
        metadata.push_back({"is_variable", {true}});
    }
    std::ranges::move(attributesOf(record,
                                   [](const FlatVisit& visit) {
                                       return visit.prefix.empty() && visit.field.name != "variant_tensors";
                                   }),
                      std::back_inserter(metadata));
    if (!metadata.empty()) {
        value.details.edit().metadata = std::move(metadata);
    }
    return value;
}

}  // namespace netloupe::tflite
