#include "formats/executorch/method_values.h"

#include "core/tensor/stored_data.h"
#include "formats/executorch/data_files.h"

namespace netloupe::executorch {
namespace {

std::string nameOfValue(std::int64_t number) {
    return "value " + std::to_string(number);
}

bool refersToValues(const FlatTable& content) {
    return content.is("IntList") || content.is("TensorList");
}

AttributeValue plainConstantIn(const FlatTable& content) {
    if (content.is("Int")) {
        return {content.integer("value")};
    }
    if (content.is("Bool")) {
        return {content.flag("value")};
    }
    if (content.is("Double")) {
        return {content.real("value")};
    }
    if (content.is("String")) {
        return {content.text("value")};
    }
    if (content.is("BoolList")) {
        return {content.vector("items").integers()};
    }
    return content.is("DoubleList") ? AttributeValue{content.vector("items").floats()} : AttributeValue();
}

}  // namespace

std::vector<std::int64_t> MethodValues::itemsOf(std::int64_t number) const {
    const FlatTable content = contentAt(number);
    return refersToValues(content) ? content.vector("items").integers() : std::vector{number};
}

bool MethodValues::flows(std::int64_t number) const {
    return number >= 0 && (contentAt(number).is("Tensor") || draft_.builder.find(number));
}

bool MethodValues::isDefined(std::int64_t number) const {
    const FlatTable content = contentAt(number);
    return draft_.builder.find(number) || (content.is("Tensor") && data_.tensorOf(content));
}

pytorch::ArgumentKind MethodValues::kindOf(std::int64_t number) const {
    using enum pytorch::ArgumentKind;
    const FlatTable content = contentAt(number);
    if (!content || content.is("Nothing")) {
        return Null;
    }
    if (content.type().name.starts_with("Tensor")) {
        return content.is("Tensor") ? Tensor : Tensors;
    }
    return content.type().name.ends_with("List") ? List : Plain;
}

AttributeValue MethodValues::constantAt(std::int64_t number) const {
    if (!refersToValues(contentAt(number))) {
        return plainConstantIn(contentAt(number));
    }
    AttributeList items;
    std::vector<std::int64_t> integers;
    for (const std::int64_t item : itemsOf(number)) {
        if (flows(item)) {
            items.push_back({EnumName{nameOfValue(item)}});
        } else {
            items.push_back(item < 0 ? AttributeValue() : plainConstantIn(contentAt(item)));
        }
        if (const auto* integer = items.back().as<std::int64_t>()) {
            integers.push_back(*integer);
        }
    }
    return integers.size() == items.size() ? AttributeValue{std::move(integers)} : AttributeValue{std::move(items)};
}

Value MethodValues::describe(std::int64_t number) const {
    const FlatTable content = contentAt(number);
    values_.table(number).spend(unsharedValueSize);
    Value value{.name = nameOfValue(number)};
    if (content.is("Tensor")) {
        const Tensor empty = emptyTensorOf(content);
        value.type = empty.type();
        if (const std::string name = content.table("extra_tensor_info").text("fully_qualified_name"); !name.empty()) {
            value.name = name;
        }
        // The file does not say which of the sizes vary.
        if (content.flag("shape_dynamism")) {
            value.type.edit().shape = Shape(empty.shape.size());
            value.details.edit().metadata.push_back({"largest shape", {empty.shape}});
        }
    } else if (content.is("Int") || content.is("Bool") || content.is("Double")) {
        const ElementType whole = content.is("Int") ? ElementType::Int64 : ElementType::Bool;
        value.type = ValueType{content.is("Double") ? ElementType::Float64 : whole, Shape(), {}};
    }
    return value;
}

ValueId MethodValues::read(std::int64_t number) {
    if (const std::optional<ValueId> known = draft_.builder.find(number)) {
        return *known;
    }
    const ValueId id = write(number);
    Value& value = draft_.graph[id];
    const FlatTable content = contentAt(number);
    if (TensorPtr tensor = content.is("Tensor") ? data_.tensorOf(content) : nullptr) {
        value.setTensor(std::move(tensor));
    } else if (content.is("Int")) {
        value.setTensor(scalarOf(ElementType::Int64, content.integer("value")));
    } else if (content.is("Bool")) {
        value.setTensor(scalarOf(ElementType::Bool, static_cast<std::uint8_t>(content.integer("value"))));
    } else if (content.is("Double")) {
        value.setTensor(scalarOf(ElementType::Float64, content.real("value")));
    } else {
        value.details.edit().isState = true;
    }
    return id;
}

ValueId MethodValues::write(std::int64_t number) {
    const ValueId id = draft_.graph.add(describe(number));
    draft_.builder.bind(number, id);
    return id;
}

}  // namespace netloupe::executorch
