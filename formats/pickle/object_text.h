#pragma once

#include <optional>
#include <string>

#include "core/tensor/elements.h"
#include "formats/pickle/object.h"

namespace netloupe::pickle {

/// A number or a text, of Python's or NumPy's. Nothing for any other object.
std::optional<Scalar> scalarOf(const Object& object);

/// Much as Python's repr() gives it. A result of more than `limit` bytes has been cut off.
std::string pythonTextOf(const Object& object, std::size_t limit);

/// How a key of a dictionary appears in a name, in about `limit` bytes at most. A text has no quotes.
std::string keyTextOf(const Object& key, std::size_t limit);

/// The text itself, or else its two ends in about `limit` bytes. The work does not grow with the text.
std::string endsOf(std::string_view text, std::size_t limit);

}  // namespace netloupe::pickle
