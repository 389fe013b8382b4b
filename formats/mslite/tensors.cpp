#include "formats/mslite/tensors.h"

#include <algorithm>

#include "core/tensor/stored_data.h"
#include "formats/flat/stored_fields.h"
#include "formats/mslite/quantization.h"
#include "formats/mslite/tensor_data.h"

namespace netloupe::mslite {
namespace {

constexpr std::int64_t stringType = 12;
constexpr std::int64_t tensorListType = 17;

/// Numbers from 45 up have changed their meaning between releases, so they count only if the data's size agrees.
DataType dataTypeOf(std::int64_t number, std::uint64_t count, std::uint64_t bytes) {
    using enum ElementType;
    constexpr std::int64_t firstNumber = 30;
    constexpr std::array settled{Bool,   Int32,  Int8,   Int16,   Int32,   Int64,   UInt32, UInt8,
                                 UInt16, UInt32, UInt64, Float32, Float16, Float32, Float64};
    constexpr auto unsettled = std::to_array<std::pair<int, ElementType>>({{45, BFloat16},
                                                                           {45, Float64},
                                                                           {46, Float8E4M3FN},
                                                                           {46, Float64},
                                                                           {47, Float8E5M2},
                                                                           {47, Complex64},
                                                                           {48, Complex64},
                                                                           {48, Complex128},
                                                                           {49, Float64},
                                                                           {49, Complex128},
                                                                           {49, Int4},
                                                                           {50, Int4},
                                                                           {51, Complex64},
                                                                           {52, Complex128},
                                                                           {53, Int4}});
    if (number == 0 || number == stringType) {
        return number == 0 ? Unknown : String;
    }
    if (number >= firstNumber && number < firstNumber + std::ssize(settled)) {
        return settled[number - firstNumber];
    }
    for (const auto& [candidate, type] : unsettled) {
        if (candidate == number && bytes > 0 && packedSize(type, count) == bytes) {
            return type;
        }
    }
    return number == tensorListType ? DataType::foreign("tensor list") : DataType::numbered(number);
}

std::optional<ByteRange> externalBytes(Tensor& tensor, const FlatTable& entry, const Source& file,
                                       DataProblems& problems, const Place& place) {
    const std::int64_t length = entry.integer("length");
    return problems.sideBytes(tensor, place, file, entry.text("location"), entry.integer("offset"),
                              length < 0 ? packedSize(tensor.dtype.element, tensor.elementCount()) : length);
}

void addRemainingFields(Value& value, const FlatTable& table, const std::vector<FlatTable>& channels) {
    const auto add = [&](const char* name, Attributes record) {
        if (!record.empty()) {
            value.details.edit().metadata.push_back({name, {std::move(record)}});
        }
    };
    if (table.vector("dims").size() == 4 || table.flag("format")) {
        value.details.edit().metadata.push_back({"format", {EnumName{std::string(table.memberName("format"))}}});
    }
    const bool isQuantized = value.details->quantization != nullptr;
    const std::string_view clusters = isQuantized ? "quantClusters" : "";
    addStoredFields(value.details, table, {"name", "dataType", "dims", "format", "data", "quantParams", clusters});
    add("quantParams", quantizationFieldsOf(channels, isQuantized && !value.details->quantization->codebook));
}

}  // namespace

Value readTensor(const FlatTable& table, std::int64_t channelAxis, const Source& file, DataProblems& problems,
                 const Place& place) {
    const std::int64_t type = table.integer("dataType");
    const std::vector<FlatTable> channels = table.vector("quantParams").tables();
    const FlatVector external = table.vector("externalData");
    std::optional<ByteRange> bytes = table.vector("data").bytes();
    Tensor tensor;
    tensor.name = table.text("name");
    tensor.shape = table.vector("dims").integers();
    tensor.dtype =
        dataTypeOf(type, tensor.elementCount(),
                   bytes->empty() && !external.empty() ? external.table(0).integer("length") : bytes->size());
    Value value{.name = tensor.name, .type = tensor.type()};
    if (type == tensorListType) {
        // What it stores is the type of its elements, and no value.
        value.type = ValueType{{}, {}, "tensor list"};
    } else if (!bytes->empty() || !external.empty()) {
        bytes = bytes->empty() ? externalBytes(tensor, external.table(0), file, problems, place) : bytes;
        try {
            if (bytes) {
                attachData(tensor, table, *bytes, channels);
            }
        } catch (const FormatError& error) {
            tensor.setProblem(DataState::Missing, error.what());
        }
        problems.check(tensor, place);
        value.setTensor(std::make_shared<const Tensor>(tensor));
    } else if (tensor.shape.empty() || std::ranges::count(tensor.shape, -2) > 0 ||
               tensor.shape == std::vector<std::int64_t>{-1}) {
        // That is how a shape is stored that the converter could not work out.
        value.type.edit().shape.reset();
    }
    if (isInteger(tensor.dtype.element) && (!channels.empty() || !table.vector("quantClusters").empty())) {
        const Quantization quantization = quantizationOf(table, channels, tensor.shape, channelAxis);
        // Plain integers, such as shapes, carry one entry of defaults.
        if (quantization.codebook || channels.size() > 1 || channels[0].real("scale") != 1 || quantization.zeroPoints ||
            channels[0].flag("inited")) {
            value.details.edit().quantization = std::make_shared<const Quantization>(quantization);
        }
    }
    addRemainingFields(value, table, channels);
    return value;
}

}  // namespace netloupe::mslite
