#include "core/pages/page_parts.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/cost_text.h"
#include "core/model/titles.h"
#include "core/pages/shape_notes.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// With spaces between named sizes, so that a line breaks there and not within a name.
std::string breakableTypeText(const ValueType& type) {
    std::string text = typeText(type);
    const auto isNamed = [](const Dimension& dimension) { return !dimension.symbol.empty(); };
    if (type.composite.empty() && !(type.shape && std::ranges::any_of(*type.shape, isNamed))) {
        return text;
    }
    for (std::size_t comma = text.find(','); comma < text.size() - 1; comma = text.find(',', comma + 1)) {
        text.insert(comma + 1, text[comma + 1] == ' ' ? "" : " ");
    }
    return text;
}

}  // namespace

void PageParts::values(const std::string& heading, GraphId graph, std::span<const ValueId> values) {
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
        const RichText show = warning.place && !place ? plain("  ") + linkTo("show", *warning.place) : RichText();
        writer_.wideRow(alarming(warning.message) + show);
    });
}

RichText PageParts::nodeLink(GraphId graph, NodeId node) {
    return linkTo(shortened(model_[graph][node].shownType(), 40), Place::of(graph, node));
}

RichText PageParts::valueLink(GraphId graph, ValueId value) {
    return linkTo(valueTitle(model_[graph], value), Place::of(graph, value));
}

RichText PageParts::graphLink(GraphId graph) {
    return linkTo(graphTitle(model_, graph), Place{graph}) + faint("  " + counted(model_[graph].nodes.size(), "node"));
}

void PageParts::cost(const Cost& cost) {
    for (const auto& [label, text] : describeCost(cost)) {
        writer_.textRow(label, text == "0" ? "" : text);
    }
}

void PageParts::operators(const std::vector<OperatorCount>& counts) {
    writer_.section("Operators");
    writer_.rows("Operators", counts.size(), [&](std::size_t i) {
        writer_.wideRow(swatch(counts[i].category) + plain(counts[i].type) +
                        faint("  " + groupedDigits(counts[i].count)));
    });
}

RichText PageParts::tensorSummary(const NamedTensor& subject) {
    const std::optional<std::string> elements = smallTensorText(*subject.tensor, 8);
    const RichText summary = plain(typeText(subject.tensor->type()) + (elements ? " = " + *elements : "") + "  ");
    if (subject.tensor->state != DataState::Present) {
        return summary + alarming("no data");
    }
    return elements && !subject.quantization ? summary : summary + linkTo("inspect", subject);
}

RichText PageParts::typeOf(const Value& value) {
    if (const Value& definition = model_.definitionOf(value); definition.tensor) {
        return tensorSummary(NamedTensor::of(definition));
    }
    const RichText type = plain(breakableTypeText(findings_.shapes->typeOf(value)));
    const std::string note = shapeNote(*findings_.shapes, value);
    return note.empty() ? type : type + faint("  " + note);
}

}  // namespace netloupe
