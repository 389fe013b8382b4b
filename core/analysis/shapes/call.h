#pragma once

#include "core/analysis/shapes/binding.h"
#include "core/analysis/shapes/fact.h"
#include "core/model/graph.h"

namespace netloupe::shapes {

/// Ends a rule that lacks something. What it has set by then stands.
struct Undetermined {};

/// Ends a rule whose inputs cannot go together.
struct Mismatch {
    std::string why;
};

using Facts = std::vector<Fact>;
using Integers = std::vector<std::int64_t>;

/// One node as a rule sees it, in the same terms for every format. Whatever cannot be had throws Undetermined.
class Call {
public:
    using RunGraph = std::function<Facts(GraphId, Facts)>;

    /// `inputs` has null for an omitted one. `attributes` has the references to a caller's already replaced.
    Call(const Node& node, const Attributes& attributes, const Binding& binding, std::vector<const Fact*> inputs,
         const RunGraph& runGraph);

    const Node& node() const { return node_; }
    const Binding& binding() const { return binding_; }

    std::size_t inputCount() const { return inputs_.size(); }
    bool hasInput(std::size_t position) const { return position < inputs_.size() && inputs_[position] != nullptr; }
    const Fact& input(std::size_t position) const;
    /// Those from `first` on.
    Facts inputs(std::size_t first = 0) const;
    /// The input that the argument names, or else the one at `position`.
    const Fact& operand(std::string_view argument, std::size_t position) const;
    const Fact& subject() const { return operand("x", 0); }

    bool has(std::string_view argument) const { return chosen(argument).has_value(); }
    Elements elements(std::string_view argument) const;
    Extents extents(std::string_view argument) const;
    Integers integers(std::string_view argument) const;
    Integers integers(std::string_view argument, Integers absent) const;
    std::int64_t integer(std::string_view argument) const;
    std::int64_t integer(std::string_view argument, std::int64_t absent) const;
    bool flag(std::string_view argument) const { return integer(argument, 0) != 0; }
    /// Empty if the argument is absent.
    std::string word(std::string_view argument) const;
    const AttributeValue* attribute(std::string_view argument) const;
    /// Of that output, by the argument "dtype"; nothing if the binding does not say.
    std::optional<DataType> boundType(std::size_t output) const;
    /// By the argument, or else as the subject has it.
    AxisOrder order(std::string_view argument = "format") const;

    /// The results of the graph that the argument names.
    Facts run(std::string_view argument, Facts inputs) const;

    /// There is always one more than the node has, which absorbs what a rule says of outputs that it lacks.
    Facts outputs;
    std::size_t outputCount() const { return outputs.size() - 1; }
    Fact& output(std::size_t position = 0) { return outputs[std::min(position, outputCount())]; }

    /// Multiply-accumulates in all, or for each element of the first output. Set, even if unknown, where there are any.
    std::optional<Extent> macs;
    std::optional<Extent> macsPerElement;

private:
    std::optional<std::vector<Origin>> chosen(std::string_view argument) const;
    bool exists(const Origin& origin) const;
    Elements itemsOf(const Origin& origin) const;
    std::string wordOf(const Origin& origin) const;

    const Node& node_;
    const Attributes& attributes_;
    const Binding& binding_;
    std::vector<const Fact*> inputs_;
    const RunGraph& runGraph_;
};

const Extents& shapeIn(const Fact& fact);
/// A size for which a number is needed.
std::int64_t numberIn(const Extent& extent);
/// Counts a negative axis from the end. Throws Mismatch if there is no such axis.
std::size_t axisIn(std::int64_t axis, std::size_t rank);
/// `count` axes in a row.
Integers axesFrom(std::size_t first, std::size_t count);
/// The better known of two sizes that must be equal. Throws Mismatch if they are different numbers.
Extent agreed(const Extent& one, const Extent& other);
Extents broadcastOf(const Extents& one, const Extents& other);
/// Throws Undetermined unless it holds.
void need(bool condition);

}  // namespace netloupe::shapes
