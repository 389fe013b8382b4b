#include "core/model/value_type.h"

#include <algorithm>

#include "core/model/hashing.h"

namespace netloupe {
namespace {

std::string dimensionText(const Dimension& dimension) {
    if (dimension.isNumber()) {
        return std::to_string(dimension.size);
    }
    return dimension.symbol.empty() ? "?" : dimension.symbol;
}

/// Whether it has an operator or a space outside all brackets.
bool isCompound(std::string_view symbol) {
    int depth = 0;
    for (const char letter : symbol) {
        depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
        if (depth == 0 && std::string_view("+-*/% ").find(letter) != std::string_view::npos) {
            return true;
        }
    }
    return symbol.find("×") != std::string_view::npos;
}

std::string joinedDimensions(const Shape& shape, std::string_view separator) {
    std::string text;
    for (const Dimension& dimension : shape) {
        if (!text.empty()) {
            text += separator;
        }
        text += dimensionText(dimension);
    }
    return text;
}

}  // namespace

std::uint64_t hashOf(const ValueType& type) {
    const std::hash<std::string_view> hashOfText;
    std::uint64_t hash = mixIn(hashOfText(type.dtype.name()), hashOfText(type.composite));
    if (type.shape) {
        for (const Dimension& dimension : *type.shape) {
            hash = mixIn(hash, dimension.symbol.empty() ? dimension.size : hashOfText(dimension.symbol));
        }
    }
    return hash;
}

Shape shapeOf(std::span<const std::int64_t> sizes) {
    Shape shape;
    shape.reserve(sizes.size());
    for (const std::int64_t size : sizes) {
        shape.push_back({std::max<std::int64_t>(size, -1), {}});
    }
    return shape;
}

std::vector<std::int64_t> sizesIn(const Shape& shape) {
    std::vector<std::int64_t> sizes(shape.size());
    std::ranges::transform(shape, sizes.begin(), &Dimension::size);
    return sizes;
}

std::string shapeText(const Shape& shape) {
    Shape bracketed = shape;
    for (Dimension& dimension : bracketed) {
        if (shape.size() > 1 && isCompound(dimension.symbol)) {
            dimension.symbol = '(' + dimension.symbol + ')';
        }
    }
    return shape.empty() ? "scalar" : joinedDimensions(bracketed, "×");
}

std::string typeText(const ValueType& type) {
    if (!type.composite.empty()) {
        return type.composite;
    }
    std::string text(type.dtype.name());
    if (type.shape) {
        text += '[' + joinedDimensions(*type.shape, ",") + ']';
    }
    return text;
}

}  // namespace netloupe
