#pragma once

#include <vector>

#include "core/model/attribute.h"
#include "core/model/source.h"

namespace netloupe::pickle {

/// What a pickle says, as inert data: a call is only the record of a name and its arguments. Objects can form cycles.
/// Asking for a part that is not there gives None, so that questions can be chained.
struct Object {
    enum Kind : std::uint8_t { None, Bool, Integer, Real, Text, Bytes, Tuple, List, Dict, Global, Call, Persistent };

    Kind kind = None;
    std::int64_t integer = 0;
    double real = 0;
    /// For a Global, "module.name".
    std::string text;
    /// Still in the file. joblib's wrapper of an array has that array's. Python 2's strings, which can be either, have
    /// both this and `text`.
    ByteRange bytes;
    /// Of a sequence or set. A Persistent has its ID as the only one.
    std::vector<const Object*> items;
    /// Of a Dict, or of a Call whose result is used as one.
    std::vector<std::pair<const Object*, const Object*>> entries;
    const Object* callee = nullptr;
    const Object* arguments = nullptr;
    const Object* state = nullptr;

    static const Object& none();
    explicit operator bool() const { return kind != None; }
    bool isSequence() const { return kind == Tuple || kind == List; }
    /// The Global itself, or the one that is called.
    std::string_view className() const;
    /// The same without its module.
    std::string_view shortClassName() const { return className().substr(className().rfind('.') + 1); }
    const Object& item(std::size_t index) const { return index < items.size() ? *items[index] : none(); }
    const Object& argument(std::size_t index) const { return arguments != nullptr ? arguments->item(index) : none(); }
    const Object& stateOrNone() const { return state != nullptr ? *state : none(); }
    /// The entries, or else those of the state.
    const std::vector<std::pair<const Object*, const Object*>>& members() const;
    const Object& member(std::string_view key) const;
    std::vector<std::int64_t> integers() const;
};

}  // namespace netloupe::pickle
