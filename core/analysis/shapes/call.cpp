#include "core/analysis/shapes/call.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

/// Far more than the outputs of any real Split.
constexpr std::size_t longestArgument = 4096;

Elements numbersIn(const AttributeValue& value) {
    Elements numbers;
    std::visit(Overloaded{[&](bool truth) { numbers = {Element::of(truth ? 1 : 0)}; },
                          [&](std::int64_t number) { numbers = {Element::of(number)}; },
                          [&](std::uint64_t number) { numbers = {Element::ofReal(static_cast<double>(number))}; },
                          [&](float number) { numbers = {Element::ofReal(number)}; },
                          [&](double number) { numbers = {Element::ofReal(number)}; },
                          [&](const std::vector<std::int64_t>& list) {
                              need(list.size() <= longestArgument);
                              numbers = elementsOf({list.begin(), list.end()});
                          },
                          [&](const std::vector<float>& list) {
                              need(list.size() <= longestArgument);
                              std::ranges::transform(list, std::back_inserter(numbers), Element::ofReal);
                          },
                          [&](const AttributeList& list) {
                              for (const AttributeValue& item : list) {
                                  std::ranges::move(numbersIn(item), std::back_inserter(numbers));
                                  need(numbers.size() <= longestArgument);
                              }
                          },
                          [&](const TensorPtr& tensor) {
                              const Fact fact = Fact::of(tensor);
                              need(fact.elements() != nullptr);
                              numbers = *fact.elements();
                          },
                          [](const auto&) { need(false); }},
               value.content);
    return numbers;
}

bool isEmptyList(const AttributeValue& value) {
    return std::visit(Overloaded{[]<class Item>(const std::vector<Item>& list) { return list.empty(); },
                                 [](const auto&) { return false; }},
                      value.content);
}

}  // namespace

Call::Call(const Node& node, const Attributes& attributes, const Binding& binding, std::vector<const Fact*> inputs,
           const RunGraph& runGraph)
    : outputs(std::max<std::size_t>(node.outputs.size(), 1) + 1),
      node_(node),
      attributes_(attributes),
      binding_(binding),
      inputs_(std::move(inputs)),
      runGraph_(runGraph) {}

const Fact& Call::input(std::size_t position) const {
    static const Fact nothing;
    return hasInput(position) ? *inputs_[position] : nothing;
}

Facts Call::inputs(std::size_t first) const {
    Facts facts;
    for (std::size_t position = first; position < inputCount(); ++position) {
        facts.push_back(input(position));
    }
    return facts;
}

const Fact& Call::operand(std::string_view argument, std::size_t position) const {
    const Alternatives* bound = binding_.find(argument);
    return input(bound != nullptr ? bound->at(0).at(0).number : position);
}

bool Call::exists(const Origin& origin) const {
    if (origin.kind == Origin::Attribute) {
        const AttributeValue* value = findAttribute(attributes_, origin.name);
        return value != nullptr && !isEmptyList(*value);
    }
    return (origin.kind != Origin::InputElements && origin.kind != Origin::InputShape) || hasInput(origin.number);
}

std::optional<std::vector<Origin>> Call::chosen(std::string_view argument) const {
    const Alternatives* bound = binding_.find(argument);
    if (const Origin namesake{.name = argument}; bound == nullptr) {
        return exists(namesake) ? std::optional(std::vector{namesake}) : std::nullopt;
    }
    for (const std::vector<Origin>& origins : *bound) {
        if (std::ranges::all_of(origins, [&](const Origin& origin) { return exists(origin); })) {
            return origins;
        }
    }
    return std::nullopt;
}

Elements Call::itemsOf(const Origin& origin) const {
    Elements items;
    if (origin.kind == Origin::Attribute) {
        items = numbersIn(*findAttribute(attributes_, origin.name));
    } else if (origin.kind == Origin::InputShape) {
        if (origin.isOneItem && !input(origin.number).shape) {
            return {Element()};
        }
        items = elementsOf(shapeIn(input(origin.number)));
    } else if (const Fact& fact = input(origin.number); origin.kind != Origin::InputElements) {
        items = {origin.kind == Origin::Number ? Element::of(origin.number) : Element()};
    } else if (fact.elements() != nullptr) {
        items = *fact.elements();
    } else {
        // How many there are often gives the rank.
        need(fact.smallShape().has_value());
        items.resize(numberIn(productOf(*fact.shape)));
    }
    const auto place = [count = std::ssize(items)](std::int64_t bound) { return bound < 0 ? bound + count : bound; };
    const std::int64_t first = place(origin.first);
    const std::int64_t end = origin.isOneItem ? first + 1 : place(origin.end.value_or(std::ssize(items)));
    need(first >= 0 && first <= end && end <= std::ssize(items));
    return {items.begin() + first, items.begin() + end};
}

Elements Call::elements(std::string_view argument) const {
    const std::optional<std::vector<Origin>> origins = chosen(argument);
    need(origins.has_value());
    Elements all;
    for (const Origin& origin : *origins) {
        std::ranges::move(itemsOf(origin), std::back_inserter(all));
    }
    return all;
}

Extents Call::extents(std::string_view argument) const {
    Extents all;
    std::ranges::transform(elements(argument), std::back_inserter(all), &Element::whole);
    return all;
}

Integers Call::integers(std::string_view argument) const {
    Integers all;
    std::ranges::transform(extents(argument), std::back_inserter(all), numberIn);
    return all;
}

Integers Call::integers(std::string_view argument, Integers absent) const {
    return has(argument) ? integers(argument) : std::move(absent);
}

std::int64_t Call::integer(std::string_view argument) const {
    const Integers all = integers(argument);
    need(all.size() == 1);
    return all[0];
}

std::int64_t Call::integer(std::string_view argument, std::int64_t absent) const {
    return has(argument) ? integer(argument) : absent;
}

const AttributeValue* Call::attribute(std::string_view argument) const {
    const std::optional<std::vector<Origin>> origins = chosen(argument);
    return origins && origins->at(0).kind == Origin::Attribute ? findAttribute(attributes_, origins->at(0).name)
                                                               : nullptr;
}

std::string Call::wordOf(const Origin& origin) const {
    if (origin.kind == Origin::Word) {
        return std::string(origin.name);
    }
    if (const AttributeValue* value =
            origin.kind == Origin::Attribute ? findAttribute(attributes_, origin.name) : nullptr) {
        if (value->as<std::string>() != nullptr) {
            return *value->as<std::string>();
        }
        if (value->as<EnumName>() != nullptr) {
            return value->as<EnumName>()->name;
        }
        if (value->as<TensorPtr>() != nullptr) {
            return std::string((*value->as<TensorPtr>())->dtype.name());
        }
    }
    const Elements items = itemsOf(origin);
    need(items.size() == 1);
    return std::to_string(numberIn(items[0].whole));
}

std::string Call::word(std::string_view argument) const {
    const std::optional<std::vector<Origin>> origins = chosen(argument);
    return origins ? wordOf(origins->at(0)) : "";
}

std::optional<DataType> Call::boundType(std::size_t output) const {
    if (binding_.find("dtype") == nullptr) {
        return std::nullopt;
    }
    const std::vector<Origin> origins = chosen("dtype").value_or(std::vector{Origin{Origin::Unknown}});
    const Origin& origin = origins[std::min(output, origins.size() - 1)];
    if (origin.kind == Origin::InputShape || origin.kind == Origin::Unknown) {
        return origin.kind == Origin::Unknown ? DataType() : input(origin.number).dtype;
    }
    try {
        std::string name = wordOf(origin);
        for (const std::string_view entry : split(node_.info->typeNames, ' ')) {
            if (const std::size_t colon = entry.find(':'); entry.substr(0, colon) == name) {
                name = entry.substr(colon + 1);
            }
        }
        return dataTypeNamed(lowerCase(name)).element;
    } catch (const Undetermined&) {
        return DataType();
    }
}

AxisOrder Call::order(std::string_view argument) const {
    if (binding_.find(argument) == nullptr || !has(argument)) {
        return subject().order;
    }
    const std::string name = word(argument);
    need(name == "NCHW" || name == "NHWC" || name == "NC4HW4");
    return name == "NCHW" ? AxisOrder::ChannelsFirst : name == "NHWC" ? AxisOrder::ChannelsLast : AxisOrder::Packed;
}

Facts Call::run(std::string_view argument, Facts inputs) const {
    const AttributeValue* graph = attribute(argument);
    need(graph != nullptr && graph->as<GraphId>() != nullptr);
    return runGraph_(*graph->as<GraphId>(), std::move(inputs));
}

void need(bool condition) {
    if (!condition) {
        throw Undetermined();
    }
}

const Extents& shapeIn(const Fact& fact) {
    need(fact.shape.has_value());
    return *fact.shape;
}

std::int64_t numberIn(const Extent& extent) {
    need(extent.number().has_value());
    return *extent.number();
}

std::size_t axisIn(std::int64_t axis, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(rank);
    if (axis < -count || axis >= count) {
        throw Mismatch{fmt::format("there is no axis {} in a tensor of rank {}", axis, rank)};
    }
    return axis < 0 ? axis + count : axis;
}

Integers axesFrom(std::size_t first, std::size_t count) {
    Integers axes(count);
    std::iota(axes.begin(), axes.end(), first);
    return axes;
}

Extent agreed(const Extent& one, const Extent& other) {
    if (one.number() && other.number() && one.number() != other.number()) {
        throw Mismatch{fmt::format("the sizes {} and {} must be equal", *one.number(), *other.number())};
    }
    return one.number() || (one.isNamed() && !other.number()) || !other.isKnown() ? one : other;
}

Extents broadcastOf(const Extents& one, const Extents& other) {
    Extents result = one.size() >= other.size() ? one : other;
    const Extents& shorter = one.size() >= other.size() ? other : one;
    for (std::size_t i = 0; i < shorter.size(); ++i) {
        Extent& size = result[result.size() - shorter.size() + i];
        if (size.number() == 1 || shorter[i].number() == 1) {
            size = size.number() == 1 ? shorter[i] : size;
        } else if (size.number() || shorter[i].number()) {
            size = agreed(size, shorter[i]);
        } else if (!size.equals(shorter[i])) {
            size = maximum(size, shorter[i]);
        }
    }
    return result;
}

}  // namespace netloupe::shapes
