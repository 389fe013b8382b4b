#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/analysis/shapes/fact.h"
#include "core/model/ids.h"

namespace netloupe::shapes {

/// The facts of a graph's values. Each takes memory only from its first use until it is dropped.
class FactTable {
public:
    FactTable() = default;
    /// `initial` gives what is known of a value before any node has run.
    FactTable(std::size_t count, std::function<Fact(ValueId)> initial)
        : facts_(count), isDropped_(count), initial_(std::move(initial)) {}

    Fact& operator[](ValueId value) const {
        std::unique_ptr<Fact>& fact = facts_[indexOf(value)];
        if (!fact) {
            fact = std::make_unique<Fact>(initial_(value));
        }
        return *fact;
    }

    bool isDropped(ValueId value) const { return isDropped_[indexOf(value)]; }
    void drop(ValueId value) {
        facts_[indexOf(value)].reset();
        isDropped_[indexOf(value)] = true;
    }

private:
    mutable std::vector<std::unique_ptr<Fact>> facts_;
    std::vector<bool> isDropped_;
    std::function<Fact(ValueId)> initial_;
};

}  // namespace netloupe::shapes
