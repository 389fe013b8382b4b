#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace netloupe {

/// What an operator computes, in the same terms for every format. docs/operator-tables.md defines each.
enum class OperatorKind : std::uint8_t {
    /// The table does not say, or the operator has no row in it.
    Unknown,

    // Sources
    Input,
    Constant,
    Fill,
    Range,
    Random,
    ShapeOf,
    ElementCount,
    Rank,

    // Products
    Convolution,
    TransposedConvolution,
    DeformableConvolution,
    MatrixProduct,
    Einsum,
    Attention,
    ProjectedAttention,
    MixtureOfExperts,
    Rnn,
    Gru,
    Lstm,

    // Normalisation
    BatchNorm,
    LayerNorm,
    RmsNorm,
    GroupNorm,
    InstanceNorm,
    LpNorm,
    LocalResponseNorm,
    EmbeddingLayerNorm,
    Scale,
    Softmax,
    LogSoftmax,

    // Activations
    Relu,
    Relu6,
    LeakyRelu,
    Prelu,
    Elu,
    Celu,
    Selu,
    Gelu,
    QuickGelu,
    Silu,
    Mish,
    Sigmoid,
    LogSigmoid,
    HardSigmoid,
    HardSwish,
    Tanh,
    Softplus,
    Softsign,
    Clip,
    GatedActivation,

    // Arithmetic
    Add,
    Multiply,
    Minimum,
    Maximum,
    Average,
    SquaredDifference,
    Subtract,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    Atan2,
    Negate,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Reciprocal,
    Square,
    Sqrt,
    Rsqrt,
    Exp,
    Expm1,
    Log,
    Log1p,
    Erf,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Asinh,
    Acosh,
    Atanh,

    // Comparisons, logic and bits
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    IsNan,
    IsInfinite,
    IsFinite,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    BitwiseAnd,
    BitwiseOr,
    BitwiseXor,
    LogicalNot,
    BitwiseNot,
    ShiftLeft,
    ShiftRight,
    Select,

    // Along axes
    ReduceSum,
    ReduceMean,
    ReduceProduct,
    ReduceMin,
    ReduceMax,
    ReduceAll,
    ReduceAny,
    ReduceL1,
    ReduceL2,
    ReduceSumSquare,
    ReduceLogSum,
    ReduceLogSumExp,
    ArgMin,
    ArgMax,
    TopK,
    Sort,
    CumulativeSum,
    CumulativeProduct,
    SegmentSum,
    FourierTransform,
    Svd,

    // Images
    MaxPool,
    AveragePool,
    LpPool,
    GlobalMaxPool,
    GlobalAveragePool,
    AdaptiveMaxPool,
    AdaptiveAveragePool,
    RoiPool,
    Resize,
    GridSample,
    NonMaxSuppression,
    DetectionOutput,

    // The same elements in another order or type
    Identity,
    Reshape,
    Transpose,
    ChangeLayout,
    DepthToSpace,
    SpaceToDepth,
    BatchToSpace,
    SpaceToBatch,
    Cast,
    BitCast,
    Quantize,
    DynamicQuantize,
    Dequantize,
    FakeQuantize,

    // Picking and placing elements
    Concat,
    Stack,
    Split,
    Unstack,
    Slice,
    Gather,
    GatherElements,
    GatherNd,
    Scatter,
    Pad,
    Broadcast,
    Tile,
    Reverse,
    Triangle,
    OneHot,
    NonZero,
    Unique,
    Compress,
    CopyRegions,
    RotaryEmbedding,

    // Control and state
    Branch,
    Loop,
    Call,
    Assertion,
    Assign,
    Container,

    // Training
    Dropout,
    Loss,
    Gradient,
    OptimizerStep,

    // Classical models
    TreeEnsemble,
    LinearModel,
    SupportVectorMachine,
    LabelMapping,
};

/// What holds for many kinds alike.
enum class Trait : std::uint8_t {
    /// It holds a stored tensor.
    Constant,
    /// It reads the sizes of its input, and never the elements.
    AsksForShape,
    Quantizes,
    Dequantizes,
    /// Its result has the input's elements, each once.
    ChangesOnlyLayout,
    ChangesOnlyType,
    Random,
    Assertion,
    Activation,
    /// Each element of the result depends only on the inputs' elements in the same place.
    Elementwise,
    /// Its data and its operand can change places.
    Commutative,
    /// It does multiply-accumulates.
    HasProducts,
    /// By its definition, it takes or gives integer codes in place of real numbers.
    Quantized,
};

class Traits {
public:
    constexpr Traits(std::initializer_list<Trait> traits = {}) {
        for (const Trait trait : traits) {
            add(trait);
        }
    }

    constexpr void add(Trait trait) { bits_ |= bitOf(trait); }
    constexpr bool has(Trait trait) const { return (bits_ & bitOf(trait)) != 0; }

private:
    static constexpr std::uint32_t bitOf(Trait trait) { return 1U << static_cast<unsigned>(trait); }

    std::uint32_t bits_ = 0;
};

/// As tables spell them, in the order of the enums.
std::span<const std::string_view> kindNames();
std::span<const std::string_view> traitNames();

std::string_view nameOf(OperatorKind kind);

/// Those that every operator of the kind has.
Traits traitsOf(OperatorKind kind);

}  // namespace netloupe
