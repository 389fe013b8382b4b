#pragma once

#include <cstdint>
#include <string_view>

namespace netloupe {

enum class TextStyle : std::uint8_t {
    /// An operator's type.
    Title,
    /// Rows, names and tags.
    Detail,
    /// Shapes on edges.
    Label,
    /// Shapes that the file does not store.
    InferredLabel,
};

/// Measures UTF-8 text in the fonts of whoever paints it, from any thread.
class TextMetrics {
public:
    virtual ~TextMetrics() = default;
    virtual double widthOf(std::string_view text, TextStyle style) const = 0;
};

}  // namespace netloupe
