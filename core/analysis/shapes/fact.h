#pragma once

#include <functional>

#include "core/analysis/shapes/extent.h"
#include "core/model/tensor.h"

namespace netloupe::shapes {

/// Shape arithmetic works on tensors no larger than this.
inline constexpr std::size_t mostElements = 256;

/// One element of a small tensor. A whole number sets both members.
struct Element {
    Extent whole;
    std::optional<double> real;

    static Element of(const Extent& whole);
    static Element ofReal(double real);
};

using Elements = std::vector<Element>;

/// Where the channels lie, in formats that track this for each tensor. Packed channels lie in blocks, but their sizes
/// read as ChannelsFirst.
enum class AxisOrder : std::uint8_t { ChannelsFirst, ChannelsLast, Packed };

/// What is known of a value.
struct Fact {
    DataType dtype;
    std::optional<Extents> shape;
    AxisOrder order = AxisOrder::ChannelsFirst;
    /// It depends on an input whose stored size the user has replaced, so stored shapes no longer hold.
    bool isResized = false;
    /// The branches that can give it differ in a size, so that no one stored shape holds.
    bool dependsOnBranch = false;
    /// Set only for a sequence of known length.
    std::shared_ptr<const std::vector<Fact>> items;
    bool isSequence = false;

    static Fact of(const TensorPtr& tensor);

    /// Nothing unless every size is a number and there are at most mostElements.
    std::optional<std::vector<std::int64_t>> smallShape() const;
    bool mayHaveElements() const { return elements_ || stored_; }
    /// Null if they are not known. A stored tensor is read only now.
    const Elements* elements() const;
    /// Without effect unless they fit the shape.
    void setElements(Elements elements);
    void takeElementsOf(const Fact& other);
    void forgetElements() { takeElementsOf({}); }
    /// Gives each position of a small shape the element that `at` returns for it.
    void computeElements(const std::function<Element(std::span<const std::int64_t>)>& at);

    ValueType type() const;

private:
    mutable std::shared_ptr<const Elements> elements_;
    mutable TensorPtr stored_;
};

using Facts = std::vector<Fact>;

/// What holds whichever of the two a value is.
Fact commonTo(const Fact& one, const Fact& other);

/// The row-major place of a position. Axes are aligned at the end, and those of size 1 repeat.
std::size_t offsetOf(std::span<const std::int64_t> position, const Extents& shape);

Elements elementsOf(const Extents& numbers);

}  // namespace netloupe::shapes
