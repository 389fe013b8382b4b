#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/analysis/shapes/extent.h"

namespace netloupe::shapes {

/// The symbols that a dimension's name is made of: itself, unless it is an expression.
std::vector<std::string> symbolsIn(const std::string& name);

/// What the names of dimensions stand for. A name can be a symbol, or an expression of symbols.
class NamedSizes {
public:
    NamedSizes() = default;
    /// A size that is given for a name such as "2*s0+1" also settles its one open symbol.
    explicit NamedSizes(std::map<std::string, std::int64_t> given);

    /// A name that cannot be worked out is a symbol of its own.
    Extent extentOf(const std::string& name) const;

private:
    Extent symbolNamed(const std::string& name) const;
    void solve(const std::string& name, std::int64_t size);

    std::map<std::string, std::int64_t> given_;
    /// Thousands of values share a few names.
    mutable std::unordered_map<std::string, Extent> workedOut_;
};

}  // namespace netloupe::shapes
