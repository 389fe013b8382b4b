#include "formats/mlir/types.h"

#include <cmath>
#include <map>

#include "core/tensor/dequantize.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/mlir/tokens.h"

namespace netloupe::mlir {
namespace {

constexpr std::string_view quantizedMark = "!quant.uniform<";

DataType dtypeSpelled(std::string_view text) {
    static const std::map<std::string_view, ElementType> irregular{{"i1", ElementType::Bool},
                                                                   {"index", ElementType::Int64},
                                                                   {"bf16", ElementType::BFloat16},
                                                                   {"complex<f32>", ElementType::Complex64},
                                                                   {"complex<f64>", ElementType::Complex128},
                                                                   {"f4E2M1FN", ElementType::Float4E2M1},
                                                                   {"f8E8M0FNU", ElementType::Float8E8M0},
                                                                   {"!tf_type.string", ElementType::String},
                                                                   {"!tf.string", ElementType::String},
                                                                   {"!onnx.String", ElementType::String}};
    if (text.starts_with(quantizedMark)) {
        text = TextCursor(text.substr(quantizedMark.size()), "//").peekWord();
    }
    if (const auto found = irregular.find(text); found != irregular.end()) {
        return found->second;
    }
    for (const auto& [own, ours] : {std::pair<std::string_view, const char*>{"si", "int"},
                                    {"ui", "uint"},
                                    {"i", "int"},
                                    {"u", "uint"},
                                    {"f", "float"}}) {
        const DataType known =
            text.starts_with(own) ? dataTypeNamed(ours + lowerCase(text.substr(own.size(), 20))) : DataType();
        if (known.element != ElementType::Unknown) {
            return known;
        }
    }
    return DataType::foreign(shortened(text, 200));
}

struct ShapedType {
    std::optional<Shape> shape;
    std::string_view element;
};

/// From "2x?xf32, encoding>".
ShapedType builtinShaped(std::string_view text) {
    ShapedType type{Shape()};
    for (;;) {
        const std::size_t end = text.find_first_not_of("0123456789?* ");
        if (end == 0 || end == std::string_view::npos || text[end] != 'x') {
            break;
        }
        TextCursor size(text.substr(0, end), "//");
        if (size.isAt("*")) {
            type.shape.reset();
        } else if (type.shape) {
            type.shape->push_back({parseNumber<std::int64_t>(size.peekWord()).value_or(-1)});
        }
        text.remove_prefix(end + 1);
    }
    TextCursor rest(text, "//");
    type.element = rest.peekWord("!").empty() ? text : takeType(rest);
    return type;
}

/// From "[2,?],f32>".
ShapedType torchShaped(std::string_view text) {
    TextCursor rest(text, "//");
    ShapedType type;
    if (rest.takeIf("[")) {
        for (type.shape.emplace(); !rest.takeIf("]"); rest.takeIf(",")) {
            type.shape->push_back({rest.takeIf("?") ? -1 : parseNumber<std::int64_t>(rest.takeNumber()).value_or(-1)});
        }
    }
    rest.takeIf("*");
    rest.takeIf(",");
    type.element = rest.peekWord("!.");
    return type;
}

/// A plain number has the shape of a scalar.
ShapedType shapedTypeIn(std::string_view text, const Definitions& definitions) {
    text = definitions.resolved(text);
    const std::size_t open = text.find('<');
    const std::string_view container = text.substr(0, open);
    ShapedType type{Shape(), text};
    if (open != std::string_view::npos && (container == "tensor" || container == "memref" || container == "vector")) {
        type = builtinShaped(text.substr(open + 1));
    } else if (open != std::string_view::npos && (container == "!torch.vtensor" || container == "!torch.tensor")) {
        type = torchShaped(text.substr(open + 1));
    }
    type.element = definitions.resolved(type.element);
    return type;
}

}  // namespace

ValueType typeSpelled(std::string_view text, const Definitions& definitions) {
    if (text.empty()) {
        return {};
    }
    ShapedType shaped = shapedTypeIn(text, definitions);
    const DataType dtype = dtypeSpelled(shaped.element);
    // The shape of a handle is not that of what it holds.
    const bool isHandle =
        shaped.element.starts_with("!tf_type.resource") || shaped.element.starts_with("!tf_type.variant");
    if (isHandle || (dtype.element == ElementType::Unknown && shaped.element == definitions.resolved(text))) {
        return {.composite = *dtype.foreignName};
    }
    return {dtype, std::move(shaped.shape), {}};
}

std::shared_ptr<const Quantization> quantizationSpelled(std::string_view text, const Definitions& definitions) {
    const std::string_view element = text.empty() ? text : shapedTypeIn(text, definitions).element;
    if (!element.starts_with(quantizedMark)) {
        return nullptr;
    }
    // As "i8<-127:127>:f32:0, {0.5:3, 0.25}>", where the range and the axis may be absent.
    TextCursor rest(element.substr(quantizedMark.size()), "//");
    takeType(rest);
    rest.takeIf(":");
    rest.takeWord();
    const std::optional<std::int64_t> axis =
        rest.takeIf(":") ? parseNumber<std::int64_t>(rest.takeWord()) : std::nullopt;
    if (!rest.takeIf(",") || rest.takeIf("{") != axis.has_value()) {
        return nullptr;
    }
    std::vector<float> scales;
    std::vector<float> zeroPoints;
    do {
        scales.push_back(static_cast<float>(parseNumber<double>(rest.takeNumber()).value_or(NAN)));
        zeroPoints.push_back(rest.takeIf(":") ? parseNumber<float>(rest.takeNumber()).value_or(NAN) : 0);
    } while (rest.takeIf(","));
    return std::make_shared<const Quantization>(linearQuantization(scales, zeroPoints, axis));
}

}  // namespace netloupe::mlir
