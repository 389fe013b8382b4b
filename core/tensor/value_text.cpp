#include "core/tensor/value_text.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/model/overloaded.h"
#include "core/model/titles.h"
#include "core/tensor/elements.h"
#include "core/text/display_text.h"
#include "core/text/hex_digits.h"

namespace netloupe {
namespace {

template <class Items, class ToText>
std::string joinedItems(const Items& items, std::size_t limit, ToText toText) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        text += i == 0 ? "" : ", ";
        if (i == limit) {
            return text + "…";
        }
        text += toText(items[i]);
    }
    return text;
}

std::string bytesText(const OpaqueBytes& bytes, std::size_t limit) {
    const std::string_view shown = std::string_view(bytes.head()).substr(0, limit);
    std::string text = counted(bytes.all().size(), "byte");
    if (!shown.empty()) {
        text += ": " + hexDigits(shown, " ");
    }
    return shown.size() < bytes.all().size() ? text + " …" : text;
}

}  // namespace

std::optional<std::string> smallTensorText(const Tensor& tensor, std::size_t limit) {
    if (tensor.state != DataState::Present || tensor.shape.size() > 1 || tensor.elementCount() > limit) {
        return std::nullopt;
    }
    try {
        const std::string text = joinedItems(leadingScalars(tensor, limit), limit, scalarText);
        return tensor.shape.empty() ? text : '[' + text + ']';
    } catch (const Error&) {
        // The caller shows the shape instead; the cause is reported to whoever asks for the values.
        return std::nullopt;
    }
}

std::string attributeText(const Model& model, const AttributeValue& value, std::size_t limit) {
    const auto number = [](const auto& item) { return fmt::format("{}", item); };
    const auto item = [&](const AttributeValue& nested) {
        const auto* text = nested.as<std::string>();
        return text != nullptr ? '"' + *text + '"' : attributeText(model, nested, limit);
    };
    const auto field = [&](const Attribute& nested) { return nested.name + ": " + item(nested.value); };
    return std::visit(
        Overloaded{
            [](std::monostate) { return std::string("none"); },
            [](const std::string& text) { return text; },
            [](const EnumName& member) { return member.name; },
            [&](GraphId graph) { return graphTitle(model, graph); },
            [](const TensorPtr& tensor) { return typeText(tensor->type()); },
            [](const TypeName& type) { return type.text; },
            [](const AttributeReference& reference) { return "the caller's " + reference.name; },
            [&](const OpaqueBytes& bytes) { return bytesText(bytes, limit); },
            [&](const std::vector<std::int64_t>& list) { return '[' + joinedItems(list, limit, number) + ']'; },
            [&](const std::vector<float>& list) { return '[' + joinedItems(list, limit, number) + ']'; },
            [&](const AttributeList& list) { return '[' + joinedItems(list, limit, item) + ']'; },
            [&](const Attributes& record) { return '{' + joinedItems(record, limit, field) + '}'; },
            [&](const auto& scalar) { return number(scalar); },
        },
        value.content);
}

}  // namespace netloupe
