#pragma once

#include "core/analysis/profile.h"
#include "core/analysis/shapes/fact.h"
#include "core/analysis/shapes/input_sizes.h"
#include "core/analysis/shapes/named_sizes.h"

namespace netloupe::shapes {

/// What the file, the user and a profile say of values, and how that goes together with what the rules find.
class FileFacts {
public:
    FileFacts(const Model& model, const InputSizes& sizes, const Profile* profile);

    /// Of a value that no rule computes.
    Fact factOf(const Value& value) const;
    /// Fills the gaps in `fact`. False if the stored shape contradicts it.
    bool complete(Fact& fact, const Place& place, bool takesPlaceholders) const;

    /// Names each size that is still unknown, or gives it the number that the user has set. Returns the names.
    std::vector<std::string> nameUnknownSizes(Fact& fact, const std::string& stem) const;
    /// Lets each size that is still unknown be equal to itself.
    void identifyUnknownSizes(Fact& fact);

    /// The stored type, refined by the fact.
    ValueType shownType(const Value& value, const Fact& fact) const;
    /// What the rules found for a value, if that says something other than the type that is shown.
    std::optional<Shape> overruledShape(const ValueType& shown, const Fact& fact) const;

private:
    void give(const Value& input, const Shape& shape);
    Extent extentOf(const Dimension& dimension) const;
    void fillFrom(const Shape& known, Fact& fact, bool takesPlaceholders) const;

    const Model& model_;
    const Profile* profile_;

    std::map<std::string, std::int64_t> symbols_;
    NamedSizes namedSizes_;
    std::map<const Value*, Shape> given_;
    std::uint64_t namelessCount_ = 0;
};

}  // namespace netloupe::shapes
