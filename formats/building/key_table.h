#pragma once

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/model/ids.h"

namespace netloupe {

/// What a file calls a value: a name or a number.
using ValueKey = std::variant<std::string_view, std::int64_t>;

/// What each key of a graph means. With a million keys, nearly all of a lookup is waiting for memory. So the table is
/// small and can be told what comes next, which the usual ones cannot.
class KeyTable {
public:
    struct Slot {
        ValueId value = noValue;
        NodeId lastReader = noNode;
        bool isDefined = false;
    };

    /// The characters of a borrowed name must stay as and where they are for as long as the table lives.
    enum class Name : std::uint8_t { Copied, Borrowed };

    void reserve(std::size_t count);
    /// Starts to fetch the memory that a lookup of the key will need.
    void expect(const ValueKey& key) const;
    /// Null if the key is new. A slot stays where it is.
    Slot* find(const ValueKey& key) const;
    /// Adds the key with that slot if it is new, and says whether it was.
    std::pair<Slot&, bool> insert(const ValueKey& key, const Slot& slot, Name keeping = Name::Copied);

private:
    struct Entry {
        ValueKey key;
        Slot slot;
    };
    struct Bucket {
        std::uint32_t hash = 0;
        /// Counted from 1; 0 if the bucket is free.
        std::uint32_t entry = 0;
    };

    std::size_t wrapped(std::size_t position) const { return position & (buckets_.size() - 1); }
    /// Of the key's bucket, or else of the free one that it would take.
    std::size_t positionOf(const ValueKey& key, std::uint32_t hash) const;

    /// For the entries and their names, which are many and small, and all die together.
    std::pmr::monotonic_buffer_resource memory_;
    std::vector<Entry*> entries_;
    /// A power of two. A key lies in the first free one from its hash on.
    std::vector<Bucket> buckets_ = std::vector<Bucket>(16);
};

}  // namespace netloupe
