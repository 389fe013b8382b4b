#pragma once

#include <optional>

#include "formats/arrays/numpy_data.h"
#include "formats/pickle/object.h"

namespace netloupe::pickle {

/// A NumPy array or scalar, in whichever way NumPy or joblib pickled it.
struct PickledArray {
    const Object* dtype = nullptr;
    ArrayLayout layout;
    ByteRange bytes;
    /// Instead of bytes, for an array of Python objects: a list of them in row-major order.
    const Object* elements = nullptr;
    /// Of a masked array.
    std::optional<ByteRange> mask;
};

/// Nothing for any other object. Throws FormatError for an array of too many axes.
std::optional<PickledArray> pickledArrayOf(const Object& object);

bool isJoblibWrapper(const Object& object);

/// The sizes in a tuple. Throws FormatError if there are too many.
std::vector<std::int64_t> shapeIn(const Object& sizes);

// These ask about a pickled numpy.dtype.

/// Such as "<f4".
std::string descriptorOf(const Object& dtype);
std::uint64_t itemSizeOf(const Object& dtype);
/// In its own elements, or in a field.
bool holdsObjects(const Object& dtype);
/// None unless it is the type of a record.
const Object& fieldNamesOf(const Object& dtype);
/// None if the record has no such field, or has over a thousand.
const Object& typeOfField(const Object& dtype, const Object& name);

}  // namespace netloupe::pickle
