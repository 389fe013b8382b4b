#include "core/model/parameters.h"

#include <algorithm>

#include "core/text/plain_text.h"

namespace netloupe {
namespace {

/// False unless the attribute is some numbers.
bool appendNumbers(const AttributeValue& value, std::vector<double>& numbers) {
    const auto appendList = [&](const auto& list, auto append) {
        return !list.empty() && list.size() <= mostAxes && std::ranges::all_of(list, append);
    };
    const auto appendNumber = [&](auto number) {
        numbers.push_back(static_cast<double>(number));
        return true;
    };
    return std::visit(
        [&]<class Content>(const Content& content) {
            if constexpr (std::is_arithmetic_v<Content>) {
                return appendNumber(content);
            } else if constexpr (std::is_same_v<Content, AttributeList>) {
                return appendList(content, [&](const AttributeValue& item) { return appendNumbers(item, numbers); });
            } else if constexpr (std::is_same_v<Content, std::vector<std::int64_t>> ||
                                 std::is_same_v<Content, std::vector<float>>) {
                return appendList(content, appendNumber);
            } else {
                return false;
            }
        },
        value.content);
}

/// `names` are separated by commas, and the node must have them all.
std::optional<std::vector<double>> numbersOfAttributes(const Node& node, std::string_view names) {
    std::vector<double> numbers;
    for (const std::string_view name : split(names, ',')) {
        if (const AttributeValue* given = findAttribute(node.attributes, name)) {
            if (!appendNumbers(*given, numbers)) {
                return std::nullopt;
            }
            continue;
        }
        const std::vector<AttributeInfo>& declared = node.op->info->attributes;
        const auto found = std::ranges::find(declared, name, &AttributeInfo::name);
        const std::optional<double> assumed =
            found != declared.end() ? parseNumber<double>(found->defaultText) : std::nullopt;
        if (!assumed) {
            return std::nullopt;
        }
        numbers.push_back(*assumed);
    }
    return numbers;
}

}  // namespace

std::optional<std::vector<double>> parameterOf(const Node& node, std::string_view name) {
    if (node.op->info == nullptr || node.details->hasUnreadParameters) {
        return std::nullopt;
    }
    if (node.attributes.empty() && node.op->info->attributes.empty()) {
        return std::nullopt;
    }
    const std::string_view names = node.op->info->parameterNames;
    for (std::size_t at = names.find(name); at != std::string_view::npos; at = names.find(name, at + 1)) {
        const std::string_view rest = names.substr(at + name.size());
        if ((at == 0 || names[at - 1] == ' ' || names[at - 1] == '\t') && rest.starts_with('=')) {
            if (auto numbers = numbersOfAttributes(node, rest.substr(1, rest.find_first_of(" \n") - 1))) {
                return numbers;
            }
        }
    }
    return numbersOfAttributes(node, name);
}

std::optional<double> scalarParameterOf(const Node& node, std::string_view name) {
    const std::optional<std::vector<double>> numbers = parameterOf(node, name);
    return numbers && numbers->size() == 1 ? std::optional(numbers->front()) : std::nullopt;
}

}  // namespace netloupe
