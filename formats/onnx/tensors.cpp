#include "formats/onnx/tensors.h"

#include <fmt/format.h>

#include "core/tensor/elements.h"
#include "core/tensor/sparse_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/types.h"
#include "formats/protobuf/varint_data.h"

namespace netloupe::onnx {
namespace {

using wire::TensorRecord;

/// The lowest `width` bytes of each number, which is how typed fields hold narrower elements.
template <class T>
ByteRange narrowed(const google::protobuf::RepeatedField<T>& numbers, std::size_t width = sizeof(T)) {
    std::string bytes;
    bytes.reserve(numbers.size() * width);
    for (const T& number : numbers) {
        bytes.append(reinterpret_cast<const char*>(&number), width);
    }
    return ByteRange::holding(std::move(bytes));
}

int typedFieldOf(ElementType type) {
    using enum ElementType;
    switch (type) {
        case Float32:
        case Complex64: return TensorRecord::kFloatDataFieldNumber;
        case Float64:
        case Complex128: return TensorRecord::kDoubleDataFieldNumber;
        case Int64: return TensorRecord::kInt64DataFieldNumber;
        case UInt32:
        case UInt64: return TensorRecord::kUint64DataFieldNumber;
        default: return TensorRecord::kInt32DataFieldNumber;
    }
}

ByteRange parsedNumbers(const TensorRecord& record, int field, std::size_t width) {
    switch (field) {
        case TensorRecord::kFloatDataFieldNumber: return narrowed(record.float_data());
        case TensorRecord::kDoubleDataFieldNumber: return narrowed(record.double_data());
        case TensorRecord::kInt64DataFieldNumber: return narrowed(record.int64_data());
        case TensorRecord::kUint64DataFieldNumber: return narrowed(record.uint64_data(), width);
        default: return narrowed(record.int32_data(), width);
    }
}

void attachStrings(Tensor& tensor, const TensorRecord& record) {
    for (const std::string& text : record.string_data()) {
        tensor.storedBytes += text.size();
    }
    if (static_cast<std::uint64_t>(record.string_data_size()) == tensor.elementCount()) {
        tensor.setData(stringData({record.string_data().begin(), record.string_data().end()}));
    } else {
        tensor.setProblem(DataState::Missing,
                          fmt::format("its shape calls for {}, but the file holds {}",
                                      counted(tensor.elementCount(), "string"), record.string_data_size()));
    }
}

std::vector<std::uint64_t> sparsePositions(const Tensor& indices, const std::vector<std::int64_t>& shape,
                                           const std::stop_token& stop) {
    // Old exporters wrote narrower indices, and none is too large for a double.
    std::vector<std::uint64_t> numbers;
    for (const double value : allNumbers(indices, stop)) {
        numbers.push_back(value >= 0 && value < maxElementCount ? static_cast<std::uint64_t>(value) : UINT64_MAX);
    }
    if (indices.shape.size() == 1) {
        return numbers;
    }
    std::vector<std::uint64_t> positions(indices.shape[0]);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto size = static_cast<std::uint64_t>(shape[i % shape.size()]);
        if (numbers[i] >= size) {
            throw FormatError("an index of the sparse tensor lies outside its shape");
        }
        std::uint64_t& position = positions[i / shape.size()];
        position = position * size + numbers[i];
    }
    return positions;
}

}  // namespace

std::vector<const google::protobuf::FieldDescriptor*> payloadFields() {
    std::vector<const google::protobuf::FieldDescriptor*> fields;
    for (const char* name : {"raw_data", "float_data", "double_data", "int32_data", "int64_data", "uint64_data"}) {
        fields.push_back(TensorRecord::descriptor()->FindFieldByName(name));
    }
    return fields;
}

TensorPtr TensorConverter::convert(const TensorRecord& record, const Place& place) {
    auto tensor = std::make_shared<Tensor>();
    tensor->name = record.name();
    tensor->dtype = dataTypeOf(record.data_type());
    tensor->shape.assign(record.dims().begin(), record.dims().end());
    if (record.has_segment()) {
        tensor->setProblem(DataState::Unsupported,
                           fmt::format("it is only the segment from {} to {} of a larger tensor",
                                       record.segment().begin(), record.segment().end()));
    } else if (record.data_location() == TensorRecord::EXTERNAL) {
        attachExternal(*tensor, record, place);
    } else if (const ByteRange* raw = skipped_.find(record, TensorRecord::kRawDataFieldNumber)) {
        attachPlainData(*tensor, *raw);
    } else if (!record.raw_data().empty()) {
        attachPlainData(*tensor, ByteRange::holding(record.raw_data()));
    } else if (checkDecodable(*tensor)) {
        attachTypedField(*tensor, record);
    }
    problems_.check(*tensor, place);
    return tensor;
}

ByteRange TensorConverter::externalBytes(const TensorRecord& record) {
    Tensor tensor{.name = record.name(),
                  .dtype = dataTypeOf(record.data_type()),
                  .shape = {record.dims().begin(), record.dims().end()}};
    if (const std::optional<ByteRange> bytes = attachExternal(tensor, record, {})) {
        return *bytes;
    }
    throw Error(
        fmt::format("the weight '{}' cannot be read: {}", shortened(record.name(), 80), printable(tensor.problem)));
}

std::optional<ByteRange> TensorConverter::attachExternal(Tensor& tensor, const TensorRecord& record,
                                                         const Place& place) {
    std::string location;
    std::optional<std::uint64_t> offset;
    std::optional<std::uint64_t> length;
    for (const wire::KeyValue& entry : record.external_data()) {
        const std::string& text = entry.value();
        if (entry.key() == "location") {
            location = text;
        } else if (entry.key() == "offset" || entry.key() == "length") {
            std::optional<std::uint64_t>& number = entry.key() == "offset" ? offset : length;
            number = parseNumber<std::uint64_t>(text);
            if (!number) {
                tensor.setProblem(DataState::Missing, fmt::format("the {} of its external data, '{}', is no byte count",
                                                                  entry.key(), shortened(text, 40)));
                return std::nullopt;
            }
        }
    }
    if (location.empty()) {
        tensor.setProblem(DataState::Missing, "its data is external, but no file is named");
        return std::nullopt;
    }
    // Runtimes take a length that is absent or 0 from the tensor's type and shape.
    if (length.value_or(0) == 0) {
        length = packedSize(tensor.dtype.element, tensor.elementCount());
    }
    std::optional<ByteRange> bytes = problems_.sideBytes(tensor, place, file_, location, offset.value_or(0), length);
    if (bytes) {
        attachPlainData(tensor, *bytes);
    }
    return bytes;
}

void TensorConverter::attachTypedField(Tensor& tensor, const TensorRecord& record) const {
    const ElementType type = tensor.dtype.element;
    if (type == ElementType::String) {
        attachStrings(tensor, record);
        return;
    }
    const int field = typedFieldOf(type);
    const ByteRange* inFile = skipped_.find(record, field);
    if (bitsOf(type) == 6) {
        // Unlike the other narrow types, these are not packed here: each takes a number, which is one byte long.
        attachUnpackedData(tensor, inFile != nullptr ? *inFile : parsedNumbers(record, field, 1));
    } else if (inFile == nullptr) {
        attachPlainData(tensor, parsedNumbers(record, field, widthOf(type)));
    } else if (field == TensorRecord::kFloatDataFieldNumber || field == TensorRecord::kDoubleDataFieldNumber) {
        attachPlainData(tensor, *inFile);
    } else {
        tensor.storedBytes = inFile->size();
        // Counting the varints would mean reading them, but each takes at least a byte.
        if (inFile->size() < packedSize(type, tensor.elementCount()) / widthOf(type)) {
            tensor.setProblem(DataState::Missing, "the file holds fewer elements than its shape calls for");
            return;
        }
        TensorData numbers = varintData(*inFile, widthOf(type));
        tensor.setData(bitsOf(type) < 8 ? unpackedData(type, std::move(numbers)) : std::move(numbers));
    }
}

TensorPtr TensorConverter::convert(const wire::SparseTensorRecord& record, const Place& place) {
    const TensorPtr values = convert(record.values(), place);
    const bool allZero = values->elementCount() == 0 && !record.has_indices();
    const TensorPtr indices = allZero ? values : convert(record.indices(), place);
    auto tensor = std::make_shared<Tensor>();
    tensor->name = values->name;
    tensor->dtype = values->dtype;
    tensor->shape.assign(record.dims().begin(), record.dims().end());
    tensor->encoding = "sparse";
    tensor->storedBytes = values->storedBytes + indices->storedBytes;

    const auto count = static_cast<std::int64_t>(values->elementCount());
    const bool indicesFit =
        isInteger(indices->dtype.element) &&
        (indices->shape == std::vector{count} || indices->shape == std::vector{count, std::ssize(tensor->shape)});
    if (const Tensor& part = values->state != DataState::Present ? *values : *indices;
        part.state != DataState::Present) {
        tensor->setProblem(part.state, part.problem);
    } else if (!allZero && !indicesFit) {
        tensor->setProblem(DataState::Unsupported, "its sparse indices do not match its values");
    } else if (checkExpansion(*tensor)) {
        tensor->setData(sparseData(tensor->dtype.element, tensor->elementCount(), values->data,
                                   [indices, allZero, shape = tensor->shape](const std::stop_token& stop) {
                                       return allZero ? std::vector<std::uint64_t>()
                                                      : sparsePositions(*indices, shape, stop);
                                   }));
    }
    problems_.check(*tensor, place);
    return tensor;
}

}  // namespace netloupe::onnx
