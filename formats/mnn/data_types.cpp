#include "formats/mnn/data_types.h"

#include <array>

namespace netloupe::mnn {

DataType dataTypeOf(std::int64_t number) {
    using enum ElementType;
    constexpr std::array types{Unknown, Float32, Float64, Int32, UInt8,    Int16, Int8,   String, Complex64,  Int64,
                               Bool,    Int8,    UInt8,   Int32, BFloat16, Int16, UInt16, UInt16, Complex128, Float16};
    return number >= 0 && number < std::ssize(types) ? types[number] : DataType::numbered(number);
}

DataType runtimeTypeOf(std::int64_t number) {
    const DataType stored = dataTypeOf(number);
    switch (stored.element) {
        case ElementType::Bool:
        case ElementType::Int64: return ElementType::Int32;
        case ElementType::Float16:
        case ElementType::Float64: return ElementType::Float32;
        default: return stored;
    }
}

ValueType typeOfBlob(const FlatTable& blob) {
    return {runtimeTypeOf(blob.integer("dataType")), shapeOf(blob.vector("dims").integers()), {}};
}

}  // namespace netloupe::mnn
