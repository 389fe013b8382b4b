#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace netloupe::pytorch {

struct Symbol;
struct ScriptObject;

/// A value of a graph, which is known only when the model runs.
struct Flowing {
    std::int64_t key = 0;
    bool mayBeNone = false;
    /// A number, or a list of them, rather than a tensor.
    bool isPlain = false;

    bool operator==(const Flowing&) const = default;
};

/// A list, tuple or dictionary whose length is known. It never changes.
struct Collection {
    enum Kind : std::uint8_t { List, Tuple, Dictionary };

    Kind kind = List;
    /// Of a dictionary, keys and values in turn.
    std::vector<Symbol> items;
    /// Of a named tuple.
    std::vector<std::string> fields;
    /// Items at any depth, and the depth.
    std::size_t size = 0;
    std::size_t depth = 0;
};

/// A name that is no variable, such as "torch.relu".
struct GlobalName {
    std::string path;

    bool operator==(const GlobalName&) const = default;
};

/// What is known of a variable without running anything. The first alternative is None.
struct Symbol {
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Flowing, std::shared_ptr<const Collection>,
                 ScriptObject*, GlobalName>
        content;

    template <class T>
    const T* as() const {
        return std::get_if<T>(&content);
    }
    const Collection* collection() const;
    ScriptObject* object() const { return as<ScriptObject*>() != nullptr ? *as<ScriptObject*>() : nullptr; }
    bool isNone() const { return content.index() == 0; }
    /// Whether nothing in it depends on the model's data.
    bool isConstant() const;
    bool operator==(const Symbol& other) const;
};

/// Throws Error if it is too large or too deep.
Symbol collectionOf(Collection::Kind kind, std::vector<Symbol> items, std::vector<std::string> fields = {});

}  // namespace netloupe::pytorch
