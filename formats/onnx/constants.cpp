#include "formats/onnx/constants.h"

#include "core/model/overloaded.h"
#include "core/tensor/stored_data.h"

namespace netloupe::onnx {
namespace {

TensorPtr literalTensor(ElementType type, std::vector<std::int64_t> shape, const ByteRange& bytes) {
    auto tensor = std::make_shared<Tensor>();
    tensor->dtype = type;
    tensor->shape = std::move(shape);
    attachPlainData(*tensor, bytes);
    return tensor;
}

TensorPtr literalStrings(const AttributeList& items, std::vector<std::int64_t> shape) {
    auto tensor = std::make_shared<Tensor>();
    std::vector<std::string> strings;
    for (const AttributeValue& item : items) {
        if (item.as<std::string>() == nullptr) {
            return nullptr;
        }
        tensor->storedBytes += strings.emplace_back(*item.as<std::string>()).size();
    }
    tensor->dtype = ElementType::String;
    tensor->shape = std::move(shape);
    tensor->setData(stringData(std::move(strings)));
    return tensor;
}

}  // namespace

TensorPtr constantOf(const Node& node) {
    using enum ElementType;
    const Overloaded toTensor{
        [](const TensorPtr& tensor) { return tensor; },
        [](std::int64_t number) { return literalTensor(Int64, {}, bytesOf(std::vector{number})); },
        [](float number) { return literalTensor(Float32, {}, bytesOf(std::vector{number})); },
        [](const std::vector<std::int64_t>& list) { return literalTensor(Int64, {std::ssize(list)}, bytesOf(list)); },
        [](const std::vector<float>& list) { return literalTensor(Float32, {std::ssize(list)}, bytesOf(list)); },
        [](const std::string& text) { return literalStrings({{text}}, {}); },
        [](const AttributeList& list) { return literalStrings(list, {std::ssize(list)}); },
        [](const auto&) { return TensorPtr(); },
    };
    for (const Attribute& attribute : node.attributes) {
        if (attribute.name.starts_with("value") || attribute.name == "sparse_value") {
            return std::visit(toTensor, attribute.value.content);
        }
    }
    return nullptr;
}

}  // namespace netloupe::onnx
