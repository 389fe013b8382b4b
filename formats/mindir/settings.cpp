#include "formats/mindir/settings.h"

#include <algorithm>
#include <array>

#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"

namespace netloupe::mindir {
namespace {

enum class SettingType : std::uint8_t {
    Float = 1,
    String = 8,
    Bool = 9,
    Double = 11,
    Tensor = 17,
    Graph = 18,
    Tensors = 19,
    Tuple = 20,
    List = 21,
    Dictionary = 22
};

DataType dtypeNumbered(std::int64_t number) {
    using enum ElementType;
    constexpr std::array types{Unknown, Float32, UInt8,  Int8,   UInt16,    Int16,      Int32,    Int64,   String, Bool,
                               Float16, Float64, UInt32, UInt64, Complex64, Complex128, BFloat16, Float64, Int4};
    return number >= 0 && number < std::ssize(types) ? types.at(number) : DataType::numbered(number);
}

AttributeValue listOf(AttributeList items) {
    std::vector<std::int64_t> integers;
    for (const AttributeValue& item : items) {
        if (const auto* integer = item.as<std::int64_t>()) {
            integers.push_back(*integer);
        }
    }
    return integers.size() == items.size() ? AttributeValue{std::move(integers)} : AttributeValue{std::move(items)};
}

/// Early releases keep one number in a list too.
AttributeValue numbersIn(const ProtoRecord& setting) {
    const bool isList = setting.text("ref_attr_name").find('[') != std::string::npos;
    if (setting.has("ints")) {
        return isList ? AttributeValue{setting.integers("ints")} : AttributeValue{setting.integers("ints").at(0)};
    }
    if (setting.has("floats")) {
        return {setting.floats("floats")};
    }
    if (setting.has("strings")) {
        return {setting.texts("strings").at(0)};
    }
    if (setting.has("f") || setting.has("d")) {
        return {setting.real(setting.has("f") ? "f" : "d")};
    }
    if (setting.has("s")) {
        return {shortened(setting.text("s"), 4096)};
    }
    if (!setting.has("i")) {
        return {};
    }
    return setting.integer("type") == static_cast<int>(SettingType::Bool) ? AttributeValue{setting.integer("i") != 0}
                                                                          : AttributeValue{setting.integer("i")};
}

}  // namespace

ValueType typeOfTensor(const ProtoRecord& tensor) {
    // A size of -2 stands for any rank.
    const std::vector<std::int64_t> sizes = tensor.integers("dims");
    return {dtypeNumbered(tensor.integer("data_type")),
            std::ranges::count(sizes, -2) > 0 ? std::nullopt : std::optional(shapeOf(sizes)),
            {}};
}

Tensor tensorOf(const ProtoRecord& record, const ModelFolder& folder) {
    const ProtoRecord external = record.record("external_data");
    Tensor tensor{.dtype = dtypeNumbered(record.integer("data_type")),
                  .shape = record.integers("dims"),
                  .location = external.text("location")};
    try {
        attachPlainData(
            tensor, tensor.location.empty()
                        ? record.bytes("raw_data")
                        : folder.open(tensor.location).slice(external.integer("offset"), external.integer("length")));
    } catch (const Error& error) {
        tensor.setProblem(DataState::Missing, error.what());
    }
    if (record.integer("compression_type") != 0) {
        tensor.setProblem(DataState::Unsupported, "its compression is not decoded");
    }
    return tensor;
}

AttributeValue valueOfSetting(const ProtoRecord& setting, const ModelFolder& folder) {
    if (setting.has("tensors") || setting.has("t")) {
        const ProtoRecord tensor = setting.has("t") ? setting.record("t") : setting.records("tensors")[0];
        if (!tensor.has("raw_data") && !tensor.has("external_data")) {
            return {TypeName{std::string(typeOfTensor(tensor).dtype.name())}};
        }
        return {std::make_shared<const Tensor>(tensorOf(tensor, folder))};
    }
    const auto type = static_cast<SettingType>(setting.integer("type"));
    if (!setting.has("values") && type != SettingType::Tuple && type != SettingType::List) {
        return numbersIn(setting);
    }
    AttributeList items;
    for (const ProtoRecord& item : setting.records("values")) {
        items.push_back(valueOfSetting(item, folder));
    }
    return listOf(std::move(items));
}

bool describesResult(const ProtoRecord& setting) {
    return setting.text("ref_attr_name").starts_with("shape:") ||
           (setting.text("name") == "shape" && !setting.has("ref_attr_name"));
}

}  // namespace netloupe::mindir
