#pragma once

#include "core/analysis/shapes/fact.h"
#include "core/analysis/shapes/input_sizes.h"

namespace netloupe::shapes {

/// What the file and the user say of values, and how that goes together with what the rules find.
class FileFacts {
public:
    FileFacts(const Model& model, const InputSizes& sizes);

    /// Of a value that no rule computes.
    Fact factOf(const Value& value) const;
    /// Fills the gaps in `fact`, and gives each size that is still unknown an identity. False if the stored shape
    /// contradicts it.
    bool complete(Fact& fact, const Value& value);
    /// The stored type, refined by the fact.
    ValueType shownType(const Value& value, const Fact& fact) const;

private:
    Extent extentOf(const Dimension& dimension) const;

    std::map<std::string, std::int64_t> symbols_;
    std::map<const Value*, Shape> given_;
    std::uint64_t namelessCount_ = 0;
};

}  // namespace netloupe::shapes
