#include "formats/pickle/compound_arrays.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/tensor/elements.h"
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

/// A field of numbers that was pickled as Python's, which are all 64 bits wide.
void narrowTo(Tensor& tensor, const DataType& declared) {
    if (tensor.state != DataState::Present || tensor.dtype == ElementType::String) {
        return;
    }
    const std::vector<Scalar> scalars = leadingScalars(tensor, tensor.elementCount());
    const auto store = [&]<class Number>(Number /*sample*/) {
        tensor.dtype = declared;
        attachPlainData(tensor, bytesOfScalars<Number>(scalars));
    };
    // A hostile file could otherwise have a real number cast to an integer that cannot hold it.
    if (isInteger(declared.element) != isInteger(tensor.dtype.element)) {
        return;
    }
    switch (declared.element) {
        case ElementType::Int8: return store(std::int8_t{});
        case ElementType::Int16: return store(std::int16_t{});
        case ElementType::Int32: return store(std::int32_t{});
        case ElementType::UInt8: return store(std::uint8_t{});
        case ElementType::UInt16: return store(std::uint16_t{});
        case ElementType::UInt32: return store(std::uint32_t{});
        case ElementType::Float32: return store(float{});
        default: return;
    }
}

/// Of a field that is a list of numbers: each record has an array of its own. `list` is its (dtype, shape).
Tensor joinedLists(const std::vector<const Object*>& column, const Object& list, std::vector<std::int64_t> shape,
                   Allowance& allowance) {
    std::vector<char> bytes;
    for (const Object* element : column) {
        if (const std::optional<PickledArray> array = pickledArrayOf(*element)) {
            spendOnArray(allowance, array->bytes.size());
            std::ranges::copy(array->bytes.readAll(), std::back_inserter(bytes));
        }
    }
    std::ranges::copy(shapeIn(list.item(1)), std::back_inserter(shape));
    return numpyTensor(descriptorOf(list.item(0)), ArrayLayout::of(std::move(shape), false), bytesOf(bytes));
}

/// Records with a field of objects are pickled as tuples. `prefix` is the name of the record within an outer one.
std::vector<Tensor> columnsOf(const std::vector<const Object*>& records, const Object& dtype,
                              const std::vector<std::int64_t>& shape, const std::string& prefix, Allowance& allowance) {
    if (prefix.size() > 2 * longestFieldName) {
        throw FormatError("the records of an array are nested too deeply");
    }
    const Object& names = fieldNamesOf(dtype);
    std::vector<Tensor> tensors;
    for (std::size_t field = 0; field < names.items.size(); ++field) {
        spendOnArray(allowance, sizeof(Tensor) + longestFieldName + records.size());
        std::vector<const Object*> column;
        std::ranges::transform(records, std::back_inserter(column),
                               [&](const Object* record) { return &record->item(field); });
        const std::string name = prefix + keyTextOf(names.item(field), longestFieldName);
        const Object& type = typeOfField(dtype, names.item(field));
        if (fieldNamesOf(type)) {
            std::ranges::move(columnsOf(column, type, shape, name + '.', allowance), std::back_inserter(tensors));
            continue;
        }
        if (const Object& list = type.stateOrNone().item(2); list && !holdsObjects(list.item(0))) {
            tensors.push_back(joinedLists(column, list, shape, allowance));
        } else {
            tensors.push_back(tensorOfObjects(column, shape, allowance));
            narrowTo(tensors.back(), numpyType(descriptorOf(type)));
        }
        tensors.back().name = name;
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
        return array.elements != nullptr
                   ? columnsOf(array.elements->items, *array.dtype, array.layout.shape, "", allowance)
                   : fieldsOf(array, allowance);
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
