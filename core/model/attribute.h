#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/model/ids.h"
#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe {

struct Attribute;
struct AttributeValue;

struct EnumName {
    std::string name;
};

/// A type as a value, such as "sequence<float32>".
struct TypeName {
    std::string text;
};

/// In a function's body: whatever the caller gives for that attribute.
struct AttributeReference {
    std::string name;
};

/// Bytes that mean nothing to us. Their start is kept in memory, to be shown, and the rest stays in the file.
class OpaqueBytes {
public:
    static constexpr std::size_t mostShown = 4096;

    explicit OpaqueBytes(const ByteRange& bytes);

    const ByteRange& all() const { return content_->all; }
    /// The first `mostShown` bytes, or as many as there are.
    const std::string& head() const { return content_->head; }

private:
    struct Content {
        ByteRange all;
        std::string head;
    };

    /// Behind a pointer, so that other attributes do not grow.
    std::shared_ptr<const Content> content_;
};

using AttributeList = std::vector<AttributeValue>;
using Attributes = std::vector<Attribute>;

/// `float` is kept apart from `double` so that it prints as 0.1, not 0.10000000149011612. Lists of numbers have
/// their own alternatives because tree ensembles store millions.
struct AttributeValue {
    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, std::string, EnumName, GraphId,
                 TensorPtr, TypeName, AttributeReference, OpaqueBytes, std::vector<std::int64_t>, std::vector<float>,
                 AttributeList, Attributes>
        content;

    template <class T>
    const T* as() const {
        return std::get_if<T>(&content);
    }
};

struct Attribute {
    std::string name;
    AttributeValue value;
    /// The value is the one that the format assumes when none is given.
    bool isDefault = false;
};

const AttributeValue* findAttribute(const Attributes& attributes, std::string_view name);

/// Null unless there is one of that name and type.
template <class T>
const T* findAttributeAs(const Attributes& attributes, std::string_view name) {
    const AttributeValue* value = findAttribute(attributes, name);
    return value != nullptr ? value->as<T>() : nullptr;
}

inline std::int64_t integerAttribute(const Attributes& attributes, std::string_view name, std::int64_t absent) {
    const auto* number = findAttributeAs<std::int64_t>(attributes, name);
    return number != nullptr ? *number : absent;
}

/// The graphs that the attributes hold, at any depth, in order.
std::vector<GraphId> graphsIn(const Attributes& attributes);

}  // namespace netloupe
