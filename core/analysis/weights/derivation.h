#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/analysis/weights/logical_weight.h"
#include "core/analysis/weights/site.h"
#include "core/model/hashing.h"
#include "core/tensor/coded_input.h"

namespace netloupe::weights {

template <class Numbers>
std::uint64_t mixAll(std::uint64_t hash, const Numbers& numbers) {
    for (const auto number : numbers) {
        hash = mixIn(hash, static_cast<std::uint64_t>(number));
    }
    return mixIn(hash, numbers.size());
}

/// A stored tensor on its way through the graph, with what the nodes so far have done to it.
class Derivation {
public:
    /// `own` is null unless the tensor carries its own scales.
    Derivation(const Place& stored, TensorPtr tensor, const std::shared_ptr<const Quantization>& own);

    /// Its elements may yet be turned into real numbers.
    bool holdsCodes() const { return holdsCodes_; }
    std::size_t stepCount() const { return weight_.steps.size(); }

    /// Goes on to the node's result. False if that is not the same weight, or cannot be worked out.
    bool passThrough(const Site& site);
    /// The same for a node that picks some of the codes, after which only a decoding can follow.
    bool passSelection(const Site& site);
    /// Reads the tensor as the operator does. False if it takes it as it is.
    bool decodeFor(const Site& site);

    /// Takes the real numbers that this derivation has been found to get further on.
    void adopt(const LogicalWeight& later);
    void giveUp(std::string problem);

    /// `use` gives the axes. It is null where only the stored order matters.
    LogicalWeight result(const Site* use = nullptr) const;

private:
    /// A reshape, or a transpose if it has an order.
    struct Move {
        std::vector<std::int64_t> from;
        std::vector<std::int64_t> to;
        std::vector<std::size_t> order;
    };
    using Conversion = std::function<TensorPtr(const TensorPtr&, const Quantization&)>;

    TensorPtr afterMoves(std::size_t count) const;
    TensorPtr current() const { return afterMoves(moves_.size()); }

    bool takeStep(const Site& site);
    bool reshapeAt(const Site& site);
    bool transposeAt(const Site& site);
    bool castAt(const Site& site);
    bool quantizeAt(const Site& site);
    bool shiftAt(const Site& site);

    std::optional<DecodedInput> decodingByFormat(const Site& site) const;
    std::optional<Quantization> scalingAt(const Site& site) const;
    std::optional<Quantization> scalesOfRowsAt(const Site& site) const;
    bool tryToDecode(const Site& site);
    std::int64_t axisBeforeLookup(std::int64_t axis) const;
    /// `quantization` is in terms of the current shape. Returns it in terms of the stored one, as far as it can be.
    Quantization convert(Quantization quantization, const Conversion& conversion);
    void dequantizeBy(const Quantization& quantization, std::uint64_t constantsKey);

    LogicalWeight weight_;
    std::vector<Move> moves_;
    bool holdsCodes_ = false;

    /// Codes that have been cast to real numbers are dequantised by plain arithmetic.
    bool isCast_ = false;
    TensorPtr subtracted_;
    /// The addition after their scale, which has been taken as their offset.
    NodeId offsetNode_ = noNode;

    /// A lookup along one axis, as long as nothing has changed the shape of its result.
    struct Lookup {
        std::int64_t axis = 0;
        Site site;
    };
    bool isSelection_ = false;
    std::optional<Lookup> lookup_;
};

}  // namespace netloupe::weights
