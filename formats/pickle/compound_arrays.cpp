#include "formats/pickle/compound_arrays.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/tensor/stored_data.h"
#include "formats/arrays/record_fields.h"
#include "formats/pickle/arrays.h"
#include "formats/pickle/object_text.h"

namespace netloupe::pickle {

namespace {

constexpr std::size_t longestFieldName = 256;

void spendOnArray(Allowance& allowance, std::uint64_t bytes) {
    if (!allowance.spend(bytes)) {
        throw FormatError("its arrays of objects or records repeat one another beyond the limit for its size");
    }
}

/// Nested records give names such as "position.x".
void listFields(const Object& dtype, const RecordField& outer, std::vector<RecordField>& fields, Allowance& allowance) {
    // By name, each as (dtype, offset). A field with a title is listed again under that.
    const Object& byName = dtype.stateOrNone().item(4);
    for (const auto& [key, entry] : byName.entries) {
        spendOnArray(allowance, sizeof(Tensor) + longestFieldName);
        if (entry->item(2).kind == Object::Text && entry->item(2).text == key->text) {
            continue;
        }
        // A list has (dtype, shape) as its subarray.
        const Object& list = entry->item(0).stateOrNone().item(2);
        const Object& type = list ? list.item(0) : entry->item(0);
        RecordField field{outer.name + keyTextOf(*key, longestFieldName), descriptorOf(type), shapeIn(list.item(1)),
                          outer.start + static_cast<std::uint64_t>(entry->item(1).integer)};
        if (field.name.size() > 2 * longestFieldName) {
            throw FormatError("the records of an array are nested too deeply");
        }
        if (fieldNamesOf(type) && !list) {
            field.name += '.';
            listFields(type, field, fields, allowance);
        } else {
            fields.push_back(std::move(field));
        }
    }
}

/// Bool, Int64 or Float64 if that holds them all, and otherwise String.
ElementType commonTypeOf(const std::vector<Scalar>& scalars) {
    const auto allAre = [&]<class... Types>(Types... /*samples*/) {
        return std::ranges::all_of(scalars,
                                   [](const Scalar& each) { return (std::holds_alternative<Types>(each) || ...); });
    };
    if (scalars.empty()) {
        return ElementType::String;
    }
    if (allAre(false)) {
        return ElementType::Bool;
    }
    if (allAre(std::int64_t{})) {
        return ElementType::Int64;
    }
    return allAre(std::int64_t{}, std::uint64_t{}, float{}, double{}) ? ElementType::Float64 : ElementType::String;
}

template <class Number>
ByteRange bytesOfScalars(const std::vector<Scalar>& scalars) {
    std::vector<Number> numbers;
    const auto add = [&]<class Stored>(const Stored& stored) {
        if constexpr (std::is_arithmetic_v<Stored>) {
            numbers.push_back(static_cast<Number>(stored));
        }
    };
    for (const Scalar& scalar : scalars) {
        std::visit(add, scalar);
    }
    return bytesOf(numbers);
}

void attachTexts(Tensor& tensor, const std::vector<const Object*>& elements, std::vector<Scalar> scalars) {
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        std::string* const text = std::get_if<std::string>(&scalars[i]);
        // No number is longer.
        texts.push_back(text != nullptr ? std::move(*text) : pythonTextOf(*elements[i], 100));
        tensor.storedBytes += texts.back().size();
    }
    tensor.setData(stringData(std::move(texts)));
}

Tensor tensorOfObjects(const std::vector<const Object*>& elements, const std::vector<std::int64_t>& shape,
                       Allowance& allowance) {
    Tensor tensor{.dtype = ElementType::String, .shape = shape, .encoding = "Python objects"};
    if (elementCountOf(shape) != elements.size()) {
        tensor.setProblem(DataState::Missing, "the number of its objects does not fit its shape");
        return tensor;
    }
    std::vector<Scalar> scalars;
    for (const Object* element : elements) {
        std::optional<Scalar> scalar = scalarOf(*element);
        scalars.push_back(scalar ? std::move(*scalar) : pythonTextOf(*element, allowance.left()));
        const std::string* const text = std::get_if<std::string>(&scalars.back());
        spendOnArray(allowance, sizeof(std::string) + (text != nullptr ? text->size() : 0));
    }
    tensor.dtype = commonTypeOf(scalars);
    switch (tensor.dtype.element) {
        case ElementType::Bool: attachPlainData(tensor, bytesOfScalars<std::uint8_t>(scalars)); break;
        case ElementType::Int64: attachPlainData(tensor, bytesOfScalars<std::int64_t>(scalars)); break;
        case ElementType::Float64: attachPlainData(tensor, bytesOfScalars<double>(scalars)); break;
        default: attachTexts(tensor, elements, std::move(scalars)); break;
    }
    return tensor;
}

/// Records with a field of objects are pickled as tuples.
std::vector<Tensor> columnsOf(const PickledArray& array, Allowance& allowance) {
    const Object& names = fieldNamesOf(*array.dtype);
    std::vector<Tensor> tensors;
    for (std::size_t field = 0; field < names.items.size(); ++field) {
        spendOnArray(allowance, sizeof(Tensor) + longestFieldName + array.elements->items.size());
        std::vector<const Object*> column;
        for (const Object* record : array.elements->items) {
            column.push_back(&record->item(field));
        }
        tensors.push_back(tensorOfObjects(column, array.layout.shape, allowance));
        tensors.back().name = keyTextOf(names.item(field), longestFieldName);
    }
    return tensors;
}

std::vector<Tensor> fieldsOf(const PickledArray& array, Allowance& allowance) {
    std::vector<RecordField> fields;
    listFields(*array.dtype, {}, fields, allowance);
    std::vector<Tensor> tensors;
    tensors.reserve(fields.size());
    for (const RecordField& field : fields) {
        tensors.push_back(fieldTensor(field, itemSizeOf(*array.dtype), array.layout, array.bytes));
    }
    return tensors;
}

std::vector<Tensor> tensorsWithoutMask(const PickledArray& array, Allowance& allowance) {
    if (fieldNamesOf(*array.dtype)) {
        return array.elements != nullptr ? columnsOf(array, allowance) : fieldsOf(array, allowance);
    }
    if (array.elements != nullptr) {
        return {tensorOfObjects(array.elements->items, array.layout.shape, allowance)};
    }
    return {plainTensorOf(array)};
}

}  // namespace

std::vector<Tensor> tensorsIn(const PickledArray& array, Allowance& allowance) {
    std::vector<Tensor> tensors = tensorsWithoutMask(array, allowance);
    if (array.mask) {
        for (Tensor& tensor : tensors) {
            tensor.name = tensor.name.empty() ? "data" : "data." + tensor.name;
        }
        // Records have a flag for each of their fields.
        const std::uint64_t count = bytesFor(array.layout.shape, 1);
        const std::uint64_t flags = count == 0 ? 1 : array.mask->size() / count;
        RecordField mask{"mask", "|b1"};
        if (flags > 1) {
            mask.shape = {static_cast<std::int64_t>(flags)};
        }
        tensors.push_back(fieldTensor(mask, flags, array.layout, *array.mask));
    }
    return tensors;
}

}  // namespace netloupe::pickle
