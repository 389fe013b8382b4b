#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/model/ids.h"
#include "core/model/operator_kind.h"

namespace netloupe {

struct Node;

/// What an input is to its operator.
enum class InputRole : std::uint8_t {
    /// The table gives it no role.
    Other,
    /// What the operator works on; of two operands, the left.
    Data,
    /// The right of two operands.
    Operand,
    /// What a layer learns: filters, the right factor of a product, a normalisation's gain, slopes. It need not be
    /// stored.
    Weight,
    RecurrentWeight,
    Bias,
    /// A second stream of data that is added within the operator.
    Residual,
    Mean,
    Variance,
    /// What a recurrent layer starts from.
    State,
    /// These four pairs turn the codes of the data, the operand, the weight and the result into real numbers.
    Scale,
    ZeroPoint,
    OperandScale,
    OperandZeroPoint,
    WeightScale,
    WeightZeroPoint,
    OutputScale,
    OutputZeroPoint,
    Query,
    Key,
    Value,
    /// Limits or biases the scores of attention.
    Mask,
    PastKey,
    PastValue,
    Positions,
    Cosines,
    Sines,
    Condition,
    Indices,
    Updates,
    /// The sizes of the result, all or some.
    NewShape,
    /// By how much each axis grows.
    Factors,
    /// For a transpose, their new order.
    Axes,
    Start,
    End,
    Step,
    /// Of slices, parts or blocks.
    Sizes,
    Pads,
    FillValue,
    Minimum,
    Maximum,
};

/// What an axis of a weight runs over. Without a Group axis, a convolution's Out and a transposed one's In span all
/// groups, and the other of the two spans one.
enum class WeightAxis : std::uint8_t {
    Out,
    In,
    Group,
    /// A weight has any number of each of these three. Packed axes together hold the inputs, several to an element.
    Kernel,
    Batch,
    Packed,
};

/// Where an operator expects the channels of its data.
enum class DataLayout : std::uint8_t {
    /// The table does not say, or the operator treats all axes alike.
    Unknown,
    ChannelsFirst,
    ChannelsLast,
    /// In blocks, whose form only the runtime knows.
    Blocked,
    /// Each tensor carries its own layout, and the operator follows it.
    AsInput,
};

/// As tables spell them, in the order of the enums.
std::span<const std::string_view> roleNames();
std::span<const std::string_view> weightAxisNames();
std::span<const std::string_view> layoutNames();

/// Of an operator that does several things in a row, the first.
OperatorKind kindOf(const Node& node);

/// All that the node does, in order: its kind, what is fused into it, and its fused activation.
std::vector<OperatorKind> stepsOf(const Node& node);

/// By its row or its kind. To be Elementwise, all that is fused into it must be so too.
bool hasTrait(const Node& node, Trait trait);

/// One for each input.
std::vector<InputRole> rolesOf(const Node& node);

/// The first such input; noValue if it is omitted, or there is none.
ValueId inputWithRole(const Node& node, InputRole role);

/// One for each axis of the node's weight, which has that rank. Empty if the order is unknown or does not fit the rank.
std::vector<WeightAxis> weightAxesOf(const Node& node, std::size_t rank);

DataLayout layoutOf(const Node& node);

}  // namespace netloupe
