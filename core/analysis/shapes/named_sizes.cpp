#include "core/analysis/shapes/named_sizes.h"

#include <algorithm>

#include <re2/re2.h>

#include "core/analysis/shapes/expression_value.h"

namespace netloupe::shapes {

namespace {

/// Nothing for a plain name, for a number, and for words that are only joined by hyphens, as "batch-size".
std::optional<SizeExpression> expressionNamed(const std::string& name) {
    static const RE2 plain(R"([\w.]*|[[:alpha:]_]+(?:-[[:alpha:]_]+)+)");
    return RE2::FullMatch(name, plain) ? std::nullopt : SizeExpression::parse(name);
}

}  // namespace

std::vector<std::string> symbolsIn(const std::string& name) {
    const std::optional<SizeExpression> expression = expressionNamed(name);
    return expression ? expression->names() : std::vector{name};
}

NamedSizes::NamedSizes(std::map<std::string, std::int64_t> given) : given_(std::move(given)) {
    // Solving adds to the map.
    for (const auto& [name, size] : std::map(given_)) {
        solve(name, size);
    }
}

void NamedSizes::solve(const std::string& name, std::int64_t size) {
    const std::optional<SizeExpression> expression = expressionNamed(name);
    if (!expression) {
        return;
    }
    std::vector<std::string> open = expression->names();
    std::erase_if(open, [&](const std::string& symbol) { return given_.contains(symbol); });
    if (open.empty()) {
        return;
    }
    const auto valueAt = [&](const Extent& trial) {
        return valueOf(*expression,
                       [&](const std::string& symbol) { return symbol == open[0] ? trial : symbolNamed(symbol); });
    };
    const Extent offset = valueAt(0);
    const Extent slope = valueAt(1) - offset;
    const Extent unknown = Extent::symbol(open[0]);
    // After rounding, several sizes give the same result.
    const bool isLinear = valueAt(unknown).equals(slope * unknown + offset);
    const Extent solution = floorDivide(Extent(size) - offset, slope);
    if (isLinear && solution.number() >= 0 && valueAt(solution).number() == size) {
        given_.emplace(open[0], *solution.number());
    }
}

Extent NamedSizes::symbolNamed(const std::string& name) const {
    const auto found = given_.find(name);
    return found != given_.end() ? found->second : Extent::symbol(name);
}

Extent NamedSizes::extentOf(const std::string& name) const {
    const auto [entry, isNew] = workedOut_.try_emplace(name);
    if (isNew) {
        const std::optional<SizeExpression> expression = given_.contains(name) ? std::nullopt : expressionNamed(name);
        const Extent result = expression
                                  ? valueOf(*expression, [&](const std::string& symbol) { return symbolNamed(symbol); })
                                  : Extent();
        entry->second = result.isKnown() && result.number().value_or(0) >= 0 ? result : symbolNamed(name);
    }
    return entry->second;
}

}  // namespace netloupe::shapes
