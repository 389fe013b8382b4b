#pragma once

#include <memory>
#include <vector>

#include "core/model/model.h"

namespace netloupe {

/// A type for some of a model's values. Equal ones are kept once.
class InferredTypes {
public:
    InferredTypes();
    explicit InferredTypes(const Model& model);
    InferredTypes(InferredTypes&& other) noexcept;
    InferredTypes& operator=(InferredTypes&& other) noexcept;
    ~InferredTypes();

    bool empty() const;
    /// Null if it has none.
    const ValueType* find(const Value& value) const;
    /// For a value of the model.
    /// Returns the type as it is kept, which `setAgain` takes.
    const ValueType* set(const Value& value, ValueType type);
    void setAgain(const Value& value, const ValueType* kept);

private:
    struct OfGraph {
        const Value* first = nullptr;
        std::vector<const ValueType*> types;
    };
    struct Distinct;

    /// Its place in `graphs_`, or else their count.
    std::size_t graphOf(const Value& value) const;

    /// By the address of their values.
    std::vector<OfGraph> graphs_;
    std::unique_ptr<Distinct> distinct_;
};

}  // namespace netloupe
