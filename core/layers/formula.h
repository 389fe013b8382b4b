#pragma once

#include <array>

#include "core/layers/patterns.h"

namespace netloupe::layers {

/// The steps that compute from one value and constants alone, element by element or by means. Exporters spell one
/// function in many ways, so the steps are tried on sample numbers, and judged by what they give.
class Formula {
public:
    static constexpr std::size_t sampleCount = 18;
    using Samples = std::array<double, sampleCount>;
    static const Samples input;

    struct Term {
        NodeId node = noNode;
        Samples values{};
        /// Bits, by position: the terms that lead to it with itself, and the constants of several elements among them.
        std::uint32_t terms = 0;
        std::uint32_t vectors = 0;
        /// The first of its means; noNode if it has none.
        NodeId mean = noNode;
    };
    /// A constant of several elements, such as a gain. It is not read, and made-up numbers stand for it.
    struct Vector {
        ValueId value = noValue;
        Samples values{};
    };

    Formula(const Matcher& matcher, ValueId root);

    /// Producers first.
    const std::vector<Term>& terms() const { return terms_; }
    std::vector<Vector> vectorsOf(const Term& term) const;
    std::vector<NodeId> nodesOf(const Term& term) const;
    /// The axes of its means, counted from the end.
    std::optional<Constants::Sizes> axesOf(NodeId mean) const;

    /// Whether a step of this kind can be a term.
    static bool canEvaluate(OperatorKind kind);

private:
    std::optional<Term> evaluate(NodeId node);
    bool isTruncated(ValueId value) const;
    /// Adds what the operand depends on to `term`.
    std::optional<Samples> operand(NodeId node, ValueId value, Term& term);
    std::optional<Samples> firstStep(NodeId node, Term& term);
    std::optional<Samples> clipped(NodeId node, Samples values) const;
    std::optional<Samples> reduced(NodeId node, const Samples& values, Term& term) const;

    const Matcher& matcher_;
    const Wiring& wiring_;
    ValueId root_;
    std::vector<Term> terms_;
    std::vector<Vector> vectors_;
};

}  // namespace netloupe::layers
