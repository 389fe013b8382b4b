#pragma once

#include <cstdint>
#include <functional>

#include "core/model/meaning.h"
#include "core/model/model.h"

namespace netloupe::weights {

/// Nodes with more only join them, and asking for the role of each would take quadratic time.
inline constexpr std::size_t mostInputsWithRoles = 1024;

/// What following a tensor needs to know of the rest of its model.
struct Surroundings {
    const Model& model;
    /// Null if the value depends on the model's data.
    std::function<TensorPtr(const Place&)> constantAt;
    /// It may have to infer the shapes of the whole model first.
    std::function<const ValueType&(const Value&)> inferredTypeOf;
};

/// One input of one node.
class Site {
public:
    Site(const Surroundings& surroundings, const Place& node, std::size_t position);

    const Model& model() const { return surroundings_.model; }
    const Graph& graph() const { return model()[place_.graph]; }
    const Node& node() const { return graph()[place_.node]; }
    const Place& place() const { return place_; }
    std::size_t position() const { return position_; }
    InputRole role() const { return role_; }

    /// Of any value of the node's graph. Null if it is noValue, or depends on the model's data.
    TensorPtr constant(ValueId value) const;
    /// Null only for noValue. Throws Error if it depends on the model's data.
    TensorPtr parameter(ValueId value) const;
    TensorPtr parameter(InputRole role) const { return parameter(inputWithRole(node(), role)); }
    const ValueType& inferredTypeOf(ValueId value) const { return surroundings_.inferredTypeOf(graph()[value]); }

    /// A hash of which constants have been asked for.
    std::uint64_t constantsKey() const { return constantsKey_; }

private:
    const Surroundings& surroundings_;
    Place place_;
    std::size_t position_;
    InputRole role_;
    mutable std::uint64_t constantsKey_ = 0;
};

}  // namespace netloupe::weights
