#pragma once

#include "core/analysis/shapes/binding.h"
#include "core/analysis/shapes/checks.h"
#include "core/model/node.h"

namespace netloupe::shapes {

/// Our word for one of a format's, by `words` as in OperatorInfo. A word that is not listed stays as it is.
std::string translated(std::string word, std::string_view words);

/// The values of a rule's arguments for one node, in the same terms for every format. Whatever cannot be had throws
/// Undetermined.
class Arguments {
public:
    /// `inputs` has null for an omitted one. `attributes` has the references to a caller's already replaced.
    Arguments(const Binding& binding, const Attributes& attributes, std::vector<const Fact*> inputs);

    const Binding& binding() const { return binding_; }

    std::size_t inputCount() const { return inputs_.size(); }
    bool hasInput(std::size_t position) const { return position < inputs_.size() && inputs_[position] != nullptr; }
    const Fact& input(std::size_t position) const;
    /// Those from `first` on.
    Facts inputs(std::size_t first = 0) const;
    /// The input that the argument names, or else the one at `position`.
    const Fact& operand(std::string_view argument, std::size_t position) const;
    const Fact& subject() const { return binding_.gives(CommonArgument::Subject) ? operand("subject", 0) : input(0); }
    const Fact& weight() const { return operand("weight", 1); }

    bool has(std::string_view argument) const { return chosen(argument) != nullptr; }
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
    /// That item of the argument "dtype", whose last stands for the rest. `words` is as in OperatorInfo. Never
    /// throws Undetermined.
    DataType dtype(std::size_t position, std::string_view words) const;

protected:
    void setPorts(std::span<const Port> ports) { ports_ = ports; }

private:
    /// Past the last input for a port that the node lacks.
    std::size_t positionOf(const Origin& origin) const;
    /// Null if no alternative exists.
    const Origins* chosen(std::string_view argument) const;
    bool exists(const Origin& origin) const;
    Elements mixedItemsOf(const Origin& origin) const;
    Elements allItemsOf(const Origin& origin) const;
    Elements itemsOf(const Origin& origin) const;
    std::string wordOf(const Origin& origin) const;

    const Binding& binding_;
    const Attributes& attributes_;
    std::vector<const Fact*> inputs_;
    std::span<const Port> ports_;
};

}  // namespace netloupe::shapes
