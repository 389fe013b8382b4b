#include "core/analysis/shapes/arguments.h"

#include <algorithm>

#include "core/model/overloaded.h"
#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

/// Far more than the parts into which any real model splits a tensor.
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

bool isUnset(const AttributeValue& value) {
    return std::visit(Overloaded{[](std::monostate) { return true; },
                                 []<class Item>(const std::vector<Item>& list) { return list.empty(); },
                                 [](const auto&) { return false; }},
                      value.content);
}

Elements slicedItems(const Elements& items, const Origin& origin) {
    const std::int64_t count = std::ssize(items);
    const auto placeOf = [count](std::int64_t bound) { return bound < 0 ? bound + count : bound; };
    const std::int64_t first = placeOf(origin.first);
    const std::int64_t end = origin.isOneItem ? first + 1 : placeOf(origin.end.value_or(count));
    need(first >= 0 && first <= end && end <= count);
    return {items.begin() + first, items.begin() + end};
}

/// Null if fewer attributes are graphs.
const AttributeValue* graphNumbered(const Attributes& attributes, std::int64_t position) {
    for (const Attribute& attribute : attributes) {
        if (attribute.value.as<GraphId>() != nullptr && position-- == 0) {
            return &attribute.value;
        }
    }
    return nullptr;
}

Elements elementsOrBlanks(const Fact& fact) {
    if (fact.elements() != nullptr) {
        return *fact.elements();
    }
    // How many there are often gives the rank.
    need(fact.smallShape().has_value());
    return Elements(numberIn(productOf(*fact.shape)));
}

}  // namespace

std::string translated(std::string word, std::string_view words) {
    const std::string key = word + ':';
    for (std::size_t at = words.find(key); at != std::string_view::npos; at = words.find(key, at + 1)) {
        if (at == 0 || words[at - 1] == ' ' || words[at - 1] == '\t') {
            const std::string_view rest = words.substr(at + key.size());
            return std::string(rest.substr(0, rest.find_first_of(" \n")));
        }
    }
    return word;
}

Arguments::Arguments(const Binding& binding, const Attributes& attributes, std::vector<const Fact*> inputs)
    : binding_(binding), attributes_(attributes), inputs_(std::move(inputs)) {}

const Fact& Arguments::input(std::size_t position) const {
    static const Fact nothing;
    return hasInput(position) ? *inputs_[position] : nothing;
}

Facts Arguments::inputs(std::size_t first) const {
    Facts facts;
    for (std::size_t position = first; position < inputCount(); ++position) {
        facts.push_back(input(position));
    }
    return facts;
}

const Fact& Arguments::operand(std::string_view argument, std::size_t position) const {
    const BoundArgument& bound = binding_[argument];
    return input(bound.isGiven ? positionOf(bound.alternatives[0][0]) : position);
}

std::size_t Arguments::positionOf(const Origin& origin) const {
    if (origin.port.empty()) {
        return static_cast<std::size_t>(origin.number);
    }
    // A fused module has its weights within its parts, as "conv.weight".
    const auto found = std::ranges::find(ports_, origin.port, [](const Port& port) {
        return std::string_view(port.name).substr(port.name.rfind('.') + 1);
    });
    return found != ports_.end() ? found->start : inputs_.size();
}

Elements Arguments::mixedItemsOf(const Origin& origin) const {
    const auto port = std::ranges::find(ports_, origin.port, &Port::name);
    std::size_t next = port != ports_.end() ? port->start : 0;
    const std::size_t end = port != ports_.end() ? next + port->count : 0;
    Elements all;
    const auto takeInput = [&] {
        need(next < end);
        const Fact& fact = input(next++);
        std::ranges::move(end - port->start > 1 && !fact.shape ? Elements(1) : elementsOrBlanks(fact),
                          std::back_inserter(all));
    };
    const AttributeValue* value = findAttribute(attributes_, origin.attribute);
    if (value == nullptr || value->as<EnumName>() != nullptr) {
        while (next < end) {
            takeInput();
        }
    } else if (const auto* list = value->as<AttributeList>()) {
        need(list->size() <= longestArgument);
        for (const AttributeValue& item : *list) {
            // A name holds the place of an input.
            if (item.as<EnumName>() != nullptr) {
                takeInput();
            } else {
                std::ranges::move(numbersIn(item), std::back_inserter(all));
            }
        }
    } else {
        all = numbersIn(*value);
    }
    return all;
}

bool Arguments::exists(const Origin& origin) const {
    if (origin.kind == Origin::Argument) {
        const AttributeValue* value = findAttribute(attributes_, origin.attribute);
        return (value != nullptr && !isUnset(*value)) || hasInput(positionOf(origin));
    }
    if (origin.readsAttribute()) {
        const AttributeValue* value = findAttribute(attributes_, origin.attribute);
        return value != nullptr && !isUnset(*value);
    }
    return !origin.readsInput() || hasInput(positionOf(origin));
}

const Origins* Arguments::chosen(std::string_view argument) const {
    for (const Origins& origins : binding_[argument].alternatives) {
        if (std::ranges::all_of(origins, [&](const Origin& origin) { return exists(origin); })) {
            return &origins;
        }
    }
    return nullptr;
}

Elements Arguments::allItemsOf(const Origin& origin) const {
    switch (origin.kind) {
        case Origin::Attribute: return numbersIn(*findAttribute(attributes_, origin.attribute));
        case Origin::Argument: return mixedItemsOf(origin);
        case Origin::AttributeIs:
        case Origin::AttributeIsNot: {
            const bool isEqual = wordOf({.kind = Origin::Attribute, .attribute = origin.attribute}) == origin.word;
            const bool holds = origin.kind == Origin::AttributeIs ? isEqual : !isEqual;
            return {Element::of(holds ? 1 : 0)};
        }
        case Origin::ElementsOf: return elementsOrBlanks(input(positionOf(origin)));
        case Origin::ShapeOf: return elementsOf(shapeIn(input(positionOf(origin))));
        case Origin::InputCountIs: return {Element::of(std::ssize(inputs_) == origin.number ? 1 : 0)};
        case Origin::Number: return {Element::of(origin.number)};
        default: return {Element()};
    }
}

Elements Arguments::itemsOf(const Origin& origin) const {
    // One size is one item, even where the rank is unknown.
    if (origin.kind == Origin::ShapeOf && origin.isOneItem && !input(positionOf(origin)).shape) {
        return {Element()};
    }
    return slicedItems(allItemsOf(origin), origin);
}

Elements Arguments::elements(std::string_view argument) const {
    const Origins* origins = chosen(argument);
    need(origins != nullptr);
    if (origins->size() == 1) {
        return itemsOf(origins->front());
    }
    Elements all;
    for (const Origin& origin : *origins) {
        std::ranges::move(itemsOf(origin), std::back_inserter(all));
    }
    return all;
}

Extents Arguments::extents(std::string_view argument) const {
    const Elements items = elements(argument);
    Extents all(items.size());
    std::ranges::transform(items, all.begin(), &Element::whole);
    return all;
}

Integers Arguments::integers(std::string_view argument) const {
    const Elements items = elements(argument);
    Integers all(items.size());
    std::ranges::transform(items, all.begin(), numberIn, &Element::whole);
    return all;
}

Integers Arguments::integers(std::string_view argument, Integers absent) const {
    return has(argument) ? integers(argument) : std::move(absent);
}

std::int64_t Arguments::integer(std::string_view argument) const {
    const Integers all = integers(argument);
    need(all.size() == 1);
    return all[0];
}

std::int64_t Arguments::integer(std::string_view argument, std::int64_t absent) const {
    return has(argument) ? integer(argument) : absent;
}

const AttributeValue* Arguments::attribute(std::string_view argument) const {
    const Origins* origins = chosen(argument);
    if (origins != nullptr && origins->front().kind == Origin::Graph) {
        return graphNumbered(attributes_, origins->front().number);
    }
    if (origins == nullptr || origins->front().kind != Origin::Attribute) {
        return nullptr;
    }
    return findAttribute(attributes_, origins->front().attribute);
}

std::string Arguments::wordOf(const Origin& origin) const {
    if (origin.kind == Origin::Word) {
        return std::string(origin.word);
    }
    if (origin.kind == Origin::Attribute) {
        const AttributeValue& value = *findAttribute(attributes_, origin.attribute);
        if (const auto* text = value.as<std::string>()) {
            return *text;
        }
        if (const auto* member = value.as<EnumName>()) {
            return member->name;
        }
        if (const auto* type = value.as<TypeName>()) {
            return type->text;
        }
        if (const auto* tensor = value.as<TensorPtr>()) {
            return std::string((*tensor)->dtype.name());
        }
    }
    const Elements items = itemsOf(origin);
    need(items.size() == 1);
    return std::to_string(numberIn(items[0].whole));
}

std::string Arguments::word(std::string_view argument) const {
    const Origins* origins = chosen(argument);
    return origins != nullptr ? wordOf(origins->front()) : "";
}

DataType Arguments::dtype(std::size_t position, std::string_view words) const {
    const Origins* origins = chosen("dtype");
    if (origins == nullptr) {
        return {};
    }
    const Origin& origin = (*origins)[std::min(position, origins->size() - 1)];
    if (origin.kind == Origin::Unknown) {
        return {};
    }
    if (origin.readsDtype()) {
        const DataType& given = input(positionOf(origin)).dtype;
        if (origin.kind == Origin::RealDtypeOf && kindOf(given.element) != ElementKind::Float) {
            return {};
        }
        return origin.kind == Origin::SumDtypeOf && isInteger(given.element) ? DataType(ElementType::Int32) : given;
    }
    try {
        const std::string name = lowerCase(translated(wordOf(origin), words));
        return name == "as_input" ? subject().dtype : DataType(dataTypeNamed(name).element);
    } catch (const Undetermined&) {
        return {};
    }
}

}  // namespace netloupe::shapes
