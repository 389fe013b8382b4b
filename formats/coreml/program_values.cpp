#include "formats/coreml/program_values.h"

#include <fmt/format.h>

#include "core/model/overloaded.h"
#include "core/model/side_file_error.h"
#include "core/tensor/elements.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/arrays/palettes.h"

namespace netloupe::coreml {
namespace {

void attachBytes(Tensor& tensor, const ByteRange& bytes) {
    const std::string name = *tensor.dtype.foreignName;
    if (name == "uint1" || name == "uint3" || name == "uint6") {
        attachCodes(tensor, bytes, name.back() - '0', BitOrder::LowFirst);
    } else {
        attachPlainData(tensor, bytes);
    }
}

void attachImmediate(Tensor& tensor, const ProtoRecord& stored) {
    const std::string field = stored.chosen("choice");
    const ProtoRecord list = stored.record(field.empty() ? "bytes" : field);
    if (field.empty() || field == "bytes") {
        attachBytes(tensor, list.bytes("values"));
        return;
    }
    if (!checkDecodable(tensor)) {
        return;
    }
    const ElementType type = tensor.dtype.element;
    bool fits = false;
    if (field == "strings") {
        std::vector<std::string> texts = list.texts("values");
        fits = type == ElementType::String && texts.size() == tensor.elementCount();
        for (const std::string& text : texts) {
            tensor.storedBytes += text.size();
        }
        tensor.setData(stringData(std::move(texts)));
    } else if (type != ElementType::String) {
        const ProtoRecord::Numbers numbers = list.numbers("values", widthOf(type));
        fits = numbers.count ? numbers.count == tensor.elementCount() : numbers.storedBytes >= tensor.elementCount();
        tensor.storedBytes = numbers.storedBytes;
        tensor.setData(numbers.data);
    }
    if (!fits) {
        tensor.setProblem(DataState::Missing, "its elements do not fit its type");
    }
}

AttributeValue attributeOfScalar(const Scalar& scalar) {
    return std::visit(Overloaded{[](const auto& plain) { return AttributeValue{plain}; },
                                 [](const std::complex<float>&) { return AttributeValue(); },
                                 [](const std::complex<double>&) { return AttributeValue(); }},
                      scalar);
}

}  // namespace

ValueType typeInProgram(const ProtoRecord& type) {
    const std::string kind = type.chosen("choice");
    if (kind == "stateType") {
        return typeInProgram(type.record(kind).record("wrappedType"));
    }
    if (kind == "listType") {
        return {.composite = "sequence<" + typeText(typeInProgram(type.record(kind).record("type"))) + ">"};
    }
    if (kind == "dictionaryType") {
        const ProtoRecord map = type.record(kind);
        return {.composite = fmt::format("map<{},{}>", typeInProgram(map.record("keyType")).dtype.name(),
                                         typeInProgram(map.record("valueType")).dtype.name())};
    }
    if (kind != "tensorType") {
        return {.composite = kind.empty() ? "" : "tuple"};
    }
    const ProtoRecord tensor = type.record(kind);
    ValueType result{dataTypeNamed(lowerCase(tensor.text("dataType")))};
    if (tensor.integer("rank") >= 0) {
        result.shape.emplace();
        for (const ProtoRecord& axis : tensor.records("dimensions")) {
            result.shape->push_back({axis.has("constant") ? axis.record("constant").integer("size") : -1});
        }
    }
    return result;
}

TensorPtr ProgramValues::tensorOf(const ProtoRecord& value) {
    if (!value.record("type").has("tensorType")) {
        return nullptr;
    }
    const ValueType type = typeInProgram(value.record("type"));
    Tensor tensor{.dtype = type.dtype, .shape = sizesIn(type.shape.value_or(Shape()))};
    if (value.has("blobFileValue")) {
        attachBlob(tensor, value.record("blobFileValue"));
    } else {
        attachImmediate(tensor, value.record("immediateValue").record("tensor"));
    }
    return std::make_shared<const Tensor>(std::move(tensor));
}

AttributeValue ProgramValues::attributeOf(const ProtoRecord& value) {
    if (const TensorPtr tensor = tensorOf(value)) {
        return settingIn(*tensor).value_or(AttributeValue{tensor});
    }
    const ProtoRecord immediate = value.record("immediateValue");
    if (immediate.has("dictionary")) {
        Attributes entries;
        for (const ProtoRecord& entry : immediate.record("dictionary").records("values")) {
            const AttributeValue key = attributeOf(entry.record("key"));
            entries.push_back(
                {key.as<std::string>() != nullptr ? *key.as<std::string>() : std::to_string(entries.size()),
                 attributeOf(entry.record("value"))});
        }
        return {std::move(entries)};
    }
    AttributeList items;
    for (const ProtoRecord& item : immediate.record(immediate.has("list") ? "list" : "tuple").records("values")) {
        items.push_back(attributeOf(item));
    }
    return {std::move(items)};
}

const std::optional<ByteRange>& ProgramValues::weightFile(const std::string& name) {
    const auto [entry, isNew] = files_.try_emplace(name);
    if (isNew) {
        try {
            entry->second = reading_.folder.open(name);
        } catch (const Error& error) {
            const auto* side = dynamic_cast<const SideFileError*>(&error);
            reading_.model.warnings.push_back(
                {side != nullptr ? side->warningCode() : "missing-data-file", error.what(), {}});
        }
    }
    return entry->second;
}

void ProgramValues::attachBlob(Tensor& tensor, const ProtoRecord& blob) {
    struct Header {
        std::uint32_t mark;
        std::uint32_t dtype;
        std::uint64_t size;
        std::uint64_t offset;
    };
    constexpr std::string_view besideModel = "@model_path/";
    const std::string name = blob.text("fileName");
    tensor.location = name.substr(name.starts_with(besideModel) ? besideModel.size() : 0);
    try {
        const std::optional<ByteRange>& file = weightFile(tensor.location);
        if (!file) {
            throw Error("the file " + shortened(tensor.location, 100) + " cannot be opened");
        }
        Header header{};
        file->slice(blob.integer("offset"), sizeof header, "its header")
            .read(0, std::as_writable_bytes(std::span(&header, 1)));
        if (header.mark != 0xDEADBEEF) {
            throw Error("the file of weights has no tensor at its offset");
        }
        attachBytes(tensor, file->slice(header.offset, header.size));
    } catch (const Error& error) {
        tensor.setProblem(DataState::Missing, error.what());
    }
}

std::optional<AttributeValue> settingIn(const Tensor& tensor) {
    constexpr std::size_t mostItems = 16;
    const bool isList = tensor.shape.size() == 1 &&
                        (tensor.dtype.element == ElementType::Int32 || tensor.dtype.element == ElementType::Bool);
    if (tensor.state != DataState::Present || tensor.elementCount() > mostItems || !(isList || tensor.shape.empty())) {
        return std::nullopt;
    }
    if (!isList) {
        return attributeOfScalar(leadingScalars(tensor, 1).at(0));
    }
    const std::vector<double> numbers = allNumbers(tensor);
    return AttributeValue{std::vector<std::int64_t>(numbers.begin(), numbers.end())};
}

}  // namespace netloupe::coreml
