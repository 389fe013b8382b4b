#include "app/panels/page_parts.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/cost_text.h"
#include "core/model/titles.h"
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

void PageParts::attribute(const std::string& key, const std::string& name, const AttributeValue& value, bool isDefault,
                          int depth) {
    if (!isBranch(value)) {
        const Html content = attributeContent(key, value);
        writer_.row(writer_.faint(PageWriter::text(name)),
                    isDefault ? writer_.faint(content + PageWriter::text("  (default)")) : content, depth);
        return;
    }
    const auto* record = value.as<Attributes>();
    const std::size_t length = lengthOf(value);
    const bool open = writer_.levelOf(key, depth < 2 && length <= (record != nullptr ? 12 : 2) ? 1 : 0) > 0;
    writer_.row(writer_.link((open ? "− " : "+ ") + name, Unfold{key, open ? 0 : 1}),
                open ? Html() : writer_.faint(PageWriter::text(counted(length, record != nullptr ? "field" : "item"))),
                depth);
    writer_.rows(key + "/", open ? length : 0, [&](std::size_t i) {
        const std::string inner = fmt::format("{}/{}", key, i);
        if (record != nullptr) {
            attribute(inner, (*record)[i].name, (*record)[i].value, (*record)[i].isDefault, depth + 1);
        } else {
            attribute(inner, fmt::format("[{}]", i), (*value.as<AttributeList>())[i], false, depth + 1);
        }
    });
}

Html PageParts::attributeContent(const std::string& key, const AttributeValue& value) {
    if (const auto* graph = value.as<GraphId>()) {
        return graphLink(*graph);
    }
    if (const auto* tensor = value.as<TensorPtr>()) {
        return tensorSummary({(*tensor)->name, *tensor, nullptr});
    }
    if (const auto* text = value.as<std::string>()) {
        return text->empty() ? PageWriter::text("\"\"") : writer_.longText(key, *text);
    }
    const std::size_t limit = writer_.limitFor(key, 24);
    const Html shown = writer_.longText(key, attributeText(model_, value, limit));
    if (lengthOf(value) <= limit) {
        return shown;
    }
    // The panel keeps the model alive as long as the page.
    const auto wholeText = [&model = model_, &value] { return attributeText(model, value, SIZE_MAX); };
    return shown + PageWriter::text(" ") + writer_.moreLink(key, lengthOf(value) - limit, wholeText);
}

void PageParts::values(const std::string& heading, GraphId graph, const std::vector<ValueId>& values) {
    writer_.section(heading);
    writer_.rows(heading, values.size(),
                 [&](std::size_t i) { writer_.row(valueLink(graph, values[i]), typeOf(model_[graph][values[i]])); });
}

void PageParts::warnings(std::optional<Place> place) {
    const std::vector<Warning> all = findings_.warnings();
    std::vector<const Warning*> chosen;
    for (const Warning& warning : all) {
        if (!place || warning.place == place) {
            chosen.push_back(&warning);
        }
    }
    writer_.section("Warnings");
    writer_.rows("Warnings", chosen.size(), [&](std::size_t i) {
        const Warning& warning = *chosen[i];
        const Html show =
            warning.place && !place ? PageWriter::text("  ") + writer_.link("show", *warning.place) : Html();
        writer_.wideRow(writer_.alarming(PageWriter::text(warning.message)) + show);
    });
}

Html PageParts::nodeLink(GraphId graph, NodeId node) {
    return writer_.link(shortened(model_[graph][node].shownType(), 40), Place::of(graph, node));
}

Html PageParts::valueLink(GraphId graph, ValueId value) {
    return writer_.link(valueTitle(model_[graph], value), Place::of(graph, value));
}

Html PageParts::graphLink(GraphId graph) {
    return writer_.link(graphTitle(model_, graph), Place{graph}) +
           writer_.faint(PageWriter::text("  " + counted(model_[graph].nodes.size(), "node")));
}

void PageParts::cost(const Cost& cost) {
    for (const auto& [label, text] : describeCost(cost)) {
        writer_.textRow(label, text == "0" ? "" : text);
    }
}

void PageParts::operators(const std::vector<OperatorCount>& counts) {
    writer_.section("Operators");
    writer_.rows("Operators", counts.size(), [&](std::size_t i) {
        writer_.wideRow(writer_.swatch(counts[i].category) + PageWriter::text(counts[i].type) +
                        writer_.faint(PageWriter::text("  " + groupedDigits(counts[i].count))));
    });
}

Html PageParts::tensorSummary(const NamedTensor& subject) {
    const std::optional<std::string> elements = smallTensorText(*subject.tensor, 8);
    const Html summary =
        PageWriter::text(typeText(subject.tensor->type()) + (elements ? " = " + *elements : "") + "  ");
    if (subject.tensor->state != DataState::Present) {
        return summary + writer_.alarming(PageWriter::text("no data"));
    }
    return elements && !subject.quantization ? summary : summary + writer_.link("inspect", subject);
}

Html PageParts::typeOf(const Value& value) {
    if (const Value& definition = model_.definitionOf(value); definition.tensor) {
        return tensorSummary(NamedTensor::of(definition));
    }
    const Html type = PageWriter::text(typeText(findings_.shapes->typeOf(value)));
    return findings_.shapes->isInferred(value) ? type + writer_.faint(PageWriter::text("  inferred")) : type;
}

}  // namespace netloupe
