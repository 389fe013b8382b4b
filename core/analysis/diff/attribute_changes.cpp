#include "core/analysis/diff/attribute_changes.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "core/analysis/diff/fingerprints.h"
#include "core/model/titles.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {

namespace {

constexpr std::size_t mostShownItems = 8;

/// What a node has for an attribute.
struct Setting {
    const AttributeValue* given = nullptr;
    bool isSignificant = false;
    std::optional<AttributeValue> assumed;

    const AttributeValue* value() const { return given != nullptr || !assumed ? given : &*assumed; }
};

using Settings = std::map<std::string_view, std::array<Setting, 2>>;

AttributeValue defaultOf(const AttributeInfo& declared) {
    if (const auto number = parseNumber<std::int64_t>(declared.defaultText);
        number && (declared.type == "int" || declared.type == "implied")) {
        return {*number};
    }
    if (const auto number = parseNumber<float>(declared.defaultText); number && declared.type == "float") {
        return {*number};
    }
    return {std::string(declared.defaultText)};
}

/// As far as the file tells. Otherwise the axis is the last, or is not given.
bool worksOnInnerAxis(const Graph& graph, const Node& node) {
    const std::int64_t axis = integerAttribute(node.attributes, "axis", -1);
    const ValueId data = node.input(0);
    const bool isLast = data != noValue && graph[data].type->shape && axis == std::ssize(*graph[data].type->shape) - 1;
    return axis != -1 && !isLast;
}

void addImplied(Settings& settings, std::size_t side, const Graph& graph, const Node& node) {
    for (const AttributeInfo& implied :
         node.op->info != nullptr ? std::span(node.op->info->implied) : std::span<const AttributeInfo>()) {
        if (implied.type == "implied" || worksOnInnerAxis(graph, node)) {
            settings[implied.name][side].assumed = defaultOf(implied);
        }
    }
}

void addDefaults(Settings& settings, std::size_t side, const Model& model, const Node& node) {
    if (node.op->info != nullptr) {
        for (const AttributeInfo& declared : node.op->info->attributes) {
            if (!declared.defaultText.empty()) {
                settings[declared.name][side].assumed = defaultOf(declared);
            }
        }
    } else if (node.details->calls) {
        for (const Attribute& parameter : model[*node.details->calls].attributes) {
            if (parameter.value.as<std::monostate>() == nullptr) {
                settings[parameter.name][side].assumed = parameter.value;
            }
        }
    }
}

class AttributeComparer {
public:
    AttributeComparer(Comparison& comparison, const Place& first, const Progress& progress)
        : comparison_(comparison), first_(first), progress_(progress) {}

    std::string textOf(std::size_t side, const Setting& setting) const {
        if (setting.value() == nullptr) {
            return "not set";
        }
        return textOf(side, *setting.value()) + (setting.given != nullptr ? "" : " by default");
    }

    /// Nothing if they are equal. It goes down to the item that differs, if the whole values read alike.
    std::optional<std::string> differenceIn(const std::string& label, const AttributeValue& one,
                                            const AttributeValue& other) {
        std::optional<std::string> detail = innerDifference(label, one, other);
        if (detail && textOf(0, one) != textOf(1, other)) {
            return beforeAndAfter(label, textOf(0, one), textOf(1, other));
        }
        return detail;
    }

private:
    std::string textOf(std::size_t side, const AttributeValue& value) const {
        return attributeText(*comparison_.models[side], value, mostShownItems);
    }

    std::optional<std::string> innerDifference(const std::string& label, const AttributeValue& one,
                                               const AttributeValue& other) {
        if (one.as<TensorPtr>() != nullptr && other.as<TensorPtr>() != nullptr) {
            return tensorDifference(label, **one.as<TensorPtr>(), **other.as<TensorPtr>());
        }
        const std::array lists{one.as<AttributeList>(), other.as<AttributeList>()};
        if (lists[0] != nullptr && lists[1] != nullptr && lists[0]->size() == lists[1]->size()) {
            return itemDifference(label, *lists[0], *lists[1]);
        }
        const std::array records{one.as<Attributes>(), other.as<Attributes>()};
        if (records[0] != nullptr && records[1] != nullptr &&
            std::ranges::equal(*records[0], *records[1], {}, &Attribute::name, &Attribute::name)) {
            return fieldDifference(label, *records[0], *records[1]);
        }

        if (hashOf(one, progress_) == hashOf(other, progress_)) {
            return std::nullopt;
        }
        if (lists[0] != nullptr && lists[1] != nullptr) {
            return beforeAndAfter(label, counted(lists[0]->size(), "item"), counted(lists[1]->size(), "item"));
        }
        for (const auto& detail :
             {numberDifference<std::int64_t>(label, one, other), numberDifference<float>(label, one, other)}) {
            if (detail) {
                return detail;
            }
        }
        return beforeAndAfter(label, textOf(0, one), textOf(1, other));
    }

    std::optional<std::string> tensorDifference(const std::string& label, const Tensor& one, const Tensor& other) {
        if (one.type() != other.type()) {
            return beforeAndAfter(label, typeText(one.type()), typeText(other.type()));
        }
        const TensorDifference difference = differenceOf(one, other, progress_);
        if (difference.isUncompared) {
            const std::string node = nodeTitle((*comparison_.models[0])[first_.graph], first_.node);
            comparison_.gaps.push_back(
                fmt::format("{} of {}: {}", shortened(label, 60), shortened(node, 60), difference.problem));
        }
        return difference.differs ? std::optional(label + ": " + difference.text()) : std::nullopt;
    }

    std::optional<std::string> itemDifference(const std::string& label, const AttributeList& one,
                                              const AttributeList& other) {
        for (std::size_t i = 0; i < one.size(); ++i) {
            if (auto detail = differenceIn(fmt::format("{}[{}]", label, i), one[i], other[i])) {
                return detail;
            }
        }
        return std::nullopt;
    }

    std::optional<std::string> fieldDifference(const std::string& label, const Attributes& one,
                                               const Attributes& other) {
        for (std::size_t i = 0; i < one.size(); ++i) {
            if (auto detail = differenceIn(label + '.' + one[i].name, one[i].value, other[i].value)) {
                return detail;
            }
        }
        return std::nullopt;
    }

    /// Nothing unless both are lists of such numbers.
    template <class Number>
    static std::optional<std::string> numberDifference(const std::string& label, const AttributeValue& one,
                                                       const AttributeValue& other) {
        const auto* before = one.as<std::vector<Number>>();
        const auto* after = other.as<std::vector<Number>>();
        if (before == nullptr || after == nullptr) {
            return std::nullopt;
        }
        const auto [left, right] = std::ranges::mismatch(*before, *after);
        if (left == before->end() || right == after->end()) {
            return beforeAndAfter(label, counted(before->size(), "item"), counted(after->size(), "item"));
        }
        return beforeAndAfter(fmt::format("{}[{}]", label, left - before->begin()), fmt::to_string(*left),
                              fmt::to_string(*right));
    }

    Comparison& comparison_;
    Place first_;
    const Progress& progress_;
};

Settings settingsOf(const Change& change, const Comparison& comparison) {
    std::array<const Node*, 2> nodes{};
    Settings settings;
    for (const std::size_t side : {0, 1}) {
        const Graph& graph = (*comparison.models[side])[change.places[side]->graph];
        nodes[side] = &graph[change.places[side]->node];
        for (const Attribute* attribute : significantAttributes(graph, *nodes[side])) {
            settings[attribute->name][side] = {&attribute->value, true};
        }
    }

    // Nodes of one version of one operator have the same defaults, which then matter only beside a given value.
    const bool isSameType = nodes[0]->op->type == nodes[1]->op->type;
    const bool defaultsMayDiffer = nodes[0]->op->info != nodes[1]->op->info || nodes[0]->details->calls;
    for (const std::size_t side : {0, 1}) {
        if (isSameType && (defaultsMayDiffer || !settings.empty())) {
            const Model& model = *comparison.models[side];
            addDefaults(settings, side, model, *nodes[side]);
            addImplied(settings, side, model[change.places[side]->graph], *nodes[side]);
        }
    }
    for (const std::size_t side : {0, 1}) {
        for (const Attribute& attribute : nodes[side]->attributes) {
            if (const auto found = settings.find(attribute.name); found != settings.end() && attribute.isDefault) {
                found->second[side].given = &attribute.value;
            }
        }
    }
    return settings;
}

}  // namespace

void noteAttributeChanges(Change& change, Comparison& comparison, const Progress& progress) {
    AttributeComparer comparer(comparison, *change.places[0], progress);
    for (const auto& [name, sides] : settingsOf(change, comparison)) {
        std::optional<std::string> detail;
        const bool bothHaveValues = sides[0].value() != nullptr && sides[1].value() != nullptr;
        if (bothHaveValues) {
            detail = comparer.differenceIn(std::string(name), *sides[0].value(), *sides[1].value());
        }
        // The default of an attribute that only one version has stands for what the other version does.
        const bool differs = bothHaveValues ? detail.has_value() : sides[0].isSignificant || sides[1].isSignificant;
        if (differs && (sides[0].given == nullptr || sides[1].given == nullptr)) {
            detail = beforeAndAfter(name, comparer.textOf(0, sides[0]), comparer.textOf(1, sides[1]));
        }
        if (detail) {
            change.note("attributes", *detail);
        }
    }
}

}  // namespace netloupe
