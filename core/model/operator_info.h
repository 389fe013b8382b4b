#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace netloupe {

/// The family of an operator, in every format. It decides the colour of its card.
enum class Category : std::uint8_t {
    Other,
    Layer,
    Attention,
    Activation,
    Normalization,
    Pool,
    Math,
    Shaping,
    Data,
    Quantization,
    Control,
    Constant,
};

inline constexpr auto categoryNames =
    std::to_array<std::string_view>({"other", "layer", "attention", "activation", "normalization", "pool", "math",
                                     "shape", "data", "quantization", "control", "constant"});

inline std::string_view nameOf(Category category) {
    return categoryNames[static_cast<std::size_t>(category)];
}

struct PortInfo {
    std::string_view name;
    bool optional = false;
    bool variadic = false;
};

struct AttributeInfo {
    std::string_view name;
    std::string_view type;
    std::string_view defaultText;
    bool required = false;
};

struct MeaningRecord;

/// One version of an operator, from its format's table. It lives as long as the program.
struct OperatorInfo {
    /// In formats where one operator does many things, this is the mode.
    std::string_view domain;
    std::string_view type;
    /// The first operator set with this signature; 0 in formats without versions.
    std::int64_t since = 0;
    Category category = Category::Other;
    std::string_view displayType;
    std::string_view summary;
    std::vector<PortInfo> inputs;
    std::vector<PortInfo> outputs;
    std::vector<AttributeInfo> attributes;
    /// What this version does where another has an attribute, or does otherwise. Only comparison asks.
    std::vector<AttributeInfo> implied;
    /// Never null. The functions of meaning.h apply it to a node.
    std::shared_ptr<const MeaningRecord> meaning;
    /// Which shared rule gives its shapes and costs, and with what; empty if none does.
    std::string_view rule;
    /// The format's words and numbers for dtypes and layouts, each with ours, as "DT_FLOAT:float32 1:float32".
    std::string_view words;
    /// Which of the format's attributes stand for one of our parameters, as "axis=dim strides=stride_h,stride_w".
    std::string_view parameterNames;
};

}  // namespace netloupe
