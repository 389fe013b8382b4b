#include <algorithm>

#include <fmt/format.h>

#include "core/model/overloaded.h"
#include "core/pages/page_parts.h"
#include "core/tensor/range_text.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Whether it has parts that need rows of their own.
bool isBranch(const AttributeValue& value) {
    if (const auto* list = value.as<AttributeList>()) {
        return std::ranges::any_of(*list, [](const AttributeValue& item) {
            return item.as<Attributes>() != nullptr || item.as<GraphId>() != nullptr ||
                   item.as<TensorPtr>() != nullptr || item.as<AttributeList>() != nullptr;
        });
    }
    return value.as<Attributes>() != nullptr && !value.as<Attributes>()->empty();
}

std::size_t lengthOf(const AttributeValue& value) {
    return std::visit(Overloaded{[]<class Item>(const std::vector<Item>& list) { return list.size(); },
                                 [](const OpaqueBytes& bytes) { return bytes.head().size(); },
                                 [](const auto&) { return std::size_t{1}; }},
                      value.content);
}

}  // namespace

void PageParts::attributes(const std::string& heading, const Attributes& attributes) {
    writer_.section(heading);
    writer_.rows(heading, attributes.size(), [&](std::size_t i) {
        attribute(fmt::format("{}/{}", heading, i), attributes[i].name, attributes[i].value, attributes[i].isDefault,
                  0);
    });
}

void PageParts::attributesOf(const Node& node, const std::string& heading, bool areDefaults) {
    std::vector<const Attribute*> chosen;
    for (const Attribute& each : node.attributes) {
        if (each.isDefault == areDefaults) {
            chosen.push_back(&each);
        }
    }
    writer_.section(heading);
    writer_.rows(heading, chosen.size(), [&](std::size_t i) {
        const std::string key = fmt::format("{}/{}", heading, i);
        if (isBranch(chosen[i]->value)) {
            attribute(key, chosen[i]->name, chosen[i]->value, false, 0);
            return;
        }
        RichText content = attributeContent(key, chosen[i]->value);
        content = attributesEndRange(node) ? withEndsInWords(content) : content;
        writer_.row(chosen[i]->name, areDefaults ? faint(content) : content);
    });
}

void PageParts::setAttributes(const Node& node) {
    attributesOf(node, "Attributes", false);
}

void PageParts::defaultAttributes(const Node& node) {
    attributesOf(node, "Defaults", true);
    if (node.op->info == nullptr) {
        return;
    }
    for (const AttributeInfo& unset : node.op->info->attributes) {
        if (!unset.defaultText.empty() && findAttribute(node.attributes, unset.name) == nullptr) {
            writer_.row(unset.name, faint(unset.defaultText));
        }
    }
}

void PageParts::attribute(const std::string& key, const std::string& name, const AttributeValue& value, bool isDefault,
                          int depth) {
    if (!isBranch(value)) {
        const RichText content = attributeContent(key, value);
        writer_.row(faint(name), isDefault ? faint(content + plain("  (default)")) : content, depth);
        return;
    }
    const auto* record = value.as<Attributes>();
    const std::size_t length = lengthOf(value);
    const std::size_t mostShownAtOnce = record != nullptr ? 12 : 2;
    const bool startsOpen = depth < 2 && length <= mostShownAtOnce;
    const bool open = writer_.levelOf(key, startsOpen ? 1 : 0) > 0;
    if (!open) {
        const RichText count = faint(counted(length, record != nullptr ? "field" : "item"));
        writer_.row(linkTo("+ " + name, Unfold{key, 1}), count, depth);
        return;
    }
    writer_.row(linkTo("− " + name, Unfold{key, 0}), {}, depth);
    writer_.rows(key + "/", length, [&](std::size_t i) {
        const std::string inner = fmt::format("{}/{}", key, i);
        if (record != nullptr) {
            attribute(inner, (*record)[i].name, (*record)[i].value, (*record)[i].isDefault, depth + 1);
        } else {
            attribute(inner, fmt::format("[{}]", i), (*value.as<AttributeList>())[i], false, depth + 1);
        }
    });
}

RichText PageParts::attributeContent(const std::string& key, const AttributeValue& value) {
    if (const auto* graph = value.as<GraphId>()) {
        return graphLink(*graph);
    }
    if (const auto* tensor = value.as<TensorPtr>()) {
        return tensorSummary({(*tensor)->name, *tensor, nullptr});
    }
    if (const auto* text = value.as<std::string>()) {
        return text->empty() ? plain("\"\"") : writer_.longText(key, *text);
    }
    const std::size_t limit = writer_.limitFor(key, 24);
    const RichText shown = writer_.longText(key, attributeText(model_, value, limit));
    if (lengthOf(value) <= limit) {
        return shown;
    }
    const CopyText whole{[&model = model_, &value] { return attributeText(model, value, SIZE_MAX); }};
    return shown + plain(" ") + writer_.moreLink(key, lengthOf(value) - limit, whole);
}

}  // namespace netloupe
