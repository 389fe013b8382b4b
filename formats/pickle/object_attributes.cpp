#include "formats/pickle/object_attributes.h"

#include <algorithm>

#include "core/text/display_text.h"
#include "formats/pickle/object_text.h"

namespace netloupe::pickle {
namespace {

/// Cycles and shared parts could otherwise unfold without end.
class Converter {
public:
    AttributeValue convert(const Object& object, int depth) {
        if (depth > 8 || allowance_ <= 0) {
            return {EnumName{"…"}};
        }
        allowance_ -= 1 + std::ssize(object.text) / 64;
        switch (object.kind) {
            case Object::None: return {};
            case Object::Bool: return {object.integer != 0};
            case Object::Integer: return {object.integer};
            case Object::Real: return {object.real};
            case Object::Text: return {object.text};
            case Object::Bytes:
                allowance_ -= static_cast<std::int64_t>(
                    std::min<std::uint64_t>(object.bytes.size(), OpaqueBytes::mostShown) / 64);
                return {OpaqueBytes(object.bytes)};
            case Object::Global: return {TypeName{object.text}};
            case Object::Dict: return {record(object, depth)};
            case Object::Call: return call(object, depth);
            default: return list(object, depth);
        }
    }

private:
    AttributeValue list(const Object& object, int depth) {
        AttributeList items;
        for (const Object* item : object.items) {
            items.push_back(convert(*item, depth + 1));
            if (allowance_ <= 0 && items.size() < object.items.size()) {
                items.push_back({EnumName{"…"}});
                break;
            }
        }
        return {std::move(items)};
    }

    Attributes record(const Object& object, int depth) {
        Attributes fields;
        for (const auto& [key, value] : object.members()) {
            fields.push_back({keyTextOf(*key, 200), convert(*value, depth + 1)});
            if (allowance_ <= 0) {
                break;
            }
        }
        return fields;
    }

    AttributeValue call(const Object& object, int depth) {
        Attributes fields = record(object, depth);
        if (object.arguments != nullptr && !object.arguments->items.empty()) {
            fields.insert(fields.begin(), {"arguments", convert(*object.arguments, depth + 1)});
        }
        fields.insert(fields.begin(), {"class", {TypeName{shortened(object.className(), 200)}}});
        return {std::move(fields)};
    }

    std::int64_t allowance_ = 2000;
};

}  // namespace

AttributeValue attributeValueOf(const Object& object) {
    return Converter().convert(object, 0);
}

}  // namespace netloupe::pickle
