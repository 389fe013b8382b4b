#include "core/model/operator_kind.h"

#include <array>

namespace netloupe {
namespace {

struct KindRecord {
    OperatorKind kind;
    std::string_view name;
    Traits traits;
};

constexpr KindRecord kindRecords[] = {
    {OperatorKind::Unknown, "unknown", {}},
    {OperatorKind::Input, "input", {}},
    {OperatorKind::Constant, "constant", {Trait::Constant}},
    {OperatorKind::Fill, "fill", {}},
    {OperatorKind::Range, "range", {}},
    {OperatorKind::Random, "random", {Trait::Random}},
    {OperatorKind::ShapeOf, "shape_of", {Trait::AsksForShape}},
    {OperatorKind::ElementCount, "element_count", {Trait::AsksForShape}},
    {OperatorKind::Rank, "rank", {Trait::AsksForShape}},
    {OperatorKind::Convolution, "convolution", {Trait::HasProducts}},
    {OperatorKind::TransposedConvolution, "transposed_convolution", {Trait::HasProducts}},
    {OperatorKind::DeformableConvolution, "deformable_convolution", {Trait::HasProducts}},
    {OperatorKind::MatrixProduct, "matrix_product", {Trait::HasProducts}},
    {OperatorKind::Einsum, "einsum", {Trait::HasProducts}},
    {OperatorKind::Attention, "attention", {Trait::HasProducts}},
    {OperatorKind::ProjectedAttention, "projected_attention", {Trait::HasProducts}},
    {OperatorKind::MixtureOfExperts, "mixture_of_experts", {Trait::HasProducts}},
    {OperatorKind::Rnn, "rnn", {Trait::HasProducts}},
    {OperatorKind::Gru, "gru", {Trait::HasProducts}},
    {OperatorKind::Lstm, "lstm", {Trait::HasProducts}},
    {OperatorKind::BatchNorm, "batch_norm", {}},
    {OperatorKind::LayerNorm, "layer_norm", {}},
    {OperatorKind::RmsNorm, "rms_norm", {}},
    {OperatorKind::GroupNorm, "group_norm", {}},
    {OperatorKind::InstanceNorm, "instance_norm", {}},
    {OperatorKind::LpNorm, "lp_norm", {}},
    {OperatorKind::LocalResponseNorm, "local_response_norm", {}},
    {OperatorKind::EmbeddingLayerNorm, "embedding_layer_norm", {}},
    {OperatorKind::Scale, "scale", {}},
    {OperatorKind::Softmax, "softmax", {}},
    {OperatorKind::LogSoftmax, "log_softmax", {}},
    {OperatorKind::Relu, "relu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Relu6, "relu6", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::LeakyRelu, "leaky_relu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Prelu, "prelu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Elu, "elu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Celu, "celu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Selu, "selu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Gelu, "gelu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::QuickGelu, "quick_gelu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Silu, "silu", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Mish, "mish", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Sigmoid, "sigmoid", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::LogSigmoid, "log_sigmoid", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::HardSigmoid, "hard_sigmoid", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::HardSwish, "hard_swish", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Tanh, "tanh", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Softplus, "softplus", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Softsign, "softsign", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::Clip, "clip", {Trait::Activation, Trait::Elementwise}},
    {OperatorKind::GatedActivation, "gated_activation", {}},
    {OperatorKind::Add, "add", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::Multiply, "multiply", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::Minimum, "minimum", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::Maximum, "maximum", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::Average, "average", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::SquaredDifference, "squared_difference", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::Subtract, "subtract", {Trait::Elementwise}},
    {OperatorKind::Divide, "divide", {Trait::Elementwise}},
    {OperatorKind::FloorDivide, "floor_divide", {Trait::Elementwise}},
    {OperatorKind::Remainder, "remainder", {Trait::Elementwise}},
    {OperatorKind::Power, "power", {Trait::Elementwise}},
    {OperatorKind::Atan2, "atan2", {Trait::Elementwise}},
    {OperatorKind::Negate, "negate", {Trait::Elementwise}},
    {OperatorKind::Abs, "abs", {Trait::Elementwise}},
    {OperatorKind::Sign, "sign", {Trait::Elementwise}},
    {OperatorKind::Floor, "floor", {Trait::Elementwise}},
    {OperatorKind::Ceil, "ceil", {Trait::Elementwise}},
    {OperatorKind::Round, "round", {Trait::Elementwise}},
    {OperatorKind::Reciprocal, "reciprocal", {Trait::Elementwise}},
    {OperatorKind::Square, "square", {Trait::Elementwise}},
    {OperatorKind::Sqrt, "sqrt", {Trait::Elementwise}},
    {OperatorKind::Rsqrt, "rsqrt", {Trait::Elementwise}},
    {OperatorKind::Exp, "exp", {Trait::Elementwise}},
    {OperatorKind::Expm1, "expm1", {Trait::Elementwise}},
    {OperatorKind::Log, "log", {Trait::Elementwise}},
    {OperatorKind::Log1p, "log1p", {Trait::Elementwise}},
    {OperatorKind::Erf, "erf", {Trait::Elementwise}},
    {OperatorKind::Sin, "sin", {Trait::Elementwise}},
    {OperatorKind::Cos, "cos", {Trait::Elementwise}},
    {OperatorKind::Tan, "tan", {Trait::Elementwise}},
    {OperatorKind::Asin, "asin", {Trait::Elementwise}},
    {OperatorKind::Acos, "acos", {Trait::Elementwise}},
    {OperatorKind::Atan, "atan", {Trait::Elementwise}},
    {OperatorKind::Sinh, "sinh", {Trait::Elementwise}},
    {OperatorKind::Cosh, "cosh", {Trait::Elementwise}},
    {OperatorKind::Asinh, "asinh", {Trait::Elementwise}},
    {OperatorKind::Acosh, "acosh", {Trait::Elementwise}},
    {OperatorKind::Atanh, "atanh", {Trait::Elementwise}},
    {OperatorKind::Equal, "equal", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::NotEqual, "not_equal", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::Less, "less", {Trait::Elementwise}},
    {OperatorKind::LessEqual, "less_equal", {Trait::Elementwise}},
    {OperatorKind::Greater, "greater", {Trait::Elementwise}},
    {OperatorKind::GreaterEqual, "greater_equal", {Trait::Elementwise}},
    {OperatorKind::IsNan, "is_nan", {Trait::Elementwise}},
    {OperatorKind::IsInfinite, "is_infinite", {Trait::Elementwise}},
    {OperatorKind::IsFinite, "is_finite", {Trait::Elementwise}},
    {OperatorKind::LogicalAnd, "logical_and", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::LogicalOr, "logical_or", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::LogicalXor, "logical_xor", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::BitwiseAnd, "bitwise_and", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::BitwiseOr, "bitwise_or", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::BitwiseXor, "bitwise_xor", {Trait::Elementwise, Trait::Commutative}},
    {OperatorKind::LogicalNot, "logical_not", {Trait::Elementwise}},
    {OperatorKind::BitwiseNot, "bitwise_not", {Trait::Elementwise}},
    {OperatorKind::ShiftLeft, "shift_left", {Trait::Elementwise}},
    {OperatorKind::ShiftRight, "shift_right", {Trait::Elementwise}},
    {OperatorKind::Select, "select", {Trait::Elementwise}},
    {OperatorKind::ReduceSum, "reduce_sum", {}},
    {OperatorKind::ReduceMean, "reduce_mean", {}},
    {OperatorKind::ReduceProduct, "reduce_product", {}},
    {OperatorKind::ReduceMin, "reduce_min", {}},
    {OperatorKind::ReduceMax, "reduce_max", {}},
    {OperatorKind::ReduceAll, "reduce_all", {}},
    {OperatorKind::ReduceAny, "reduce_any", {}},
    {OperatorKind::ReduceL1, "reduce_l1", {}},
    {OperatorKind::ReduceL2, "reduce_l2", {}},
    {OperatorKind::ReduceSumSquare, "reduce_sum_square", {}},
    {OperatorKind::ReduceLogSum, "reduce_log_sum", {}},
    {OperatorKind::ReduceLogSumExp, "reduce_log_sum_exp", {}},
    {OperatorKind::ArgMin, "arg_min", {}},
    {OperatorKind::ArgMax, "arg_max", {}},
    {OperatorKind::TopK, "top_k", {}},
    {OperatorKind::Sort, "sort", {}},
    {OperatorKind::CumulativeSum, "cumulative_sum", {}},
    {OperatorKind::CumulativeProduct, "cumulative_product", {}},
    {OperatorKind::SegmentSum, "segment_sum", {}},
    {OperatorKind::FourierTransform, "fourier_transform", {}},
    {OperatorKind::Svd, "svd", {}},
    {OperatorKind::MaxPool, "max_pool", {}},
    {OperatorKind::AveragePool, "average_pool", {}},
    {OperatorKind::LpPool, "lp_pool", {}},
    {OperatorKind::GlobalMaxPool, "global_max_pool", {}},
    {OperatorKind::GlobalAveragePool, "global_average_pool", {}},
    {OperatorKind::AdaptiveMaxPool, "adaptive_max_pool", {}},
    {OperatorKind::AdaptiveAveragePool, "adaptive_average_pool", {}},
    {OperatorKind::RoiPool, "roi_pool", {}},
    {OperatorKind::Resize, "resize", {}},
    {OperatorKind::GridSample, "grid_sample", {}},
    {OperatorKind::NonMaxSuppression, "non_max_suppression", {}},
    {OperatorKind::DetectionOutput, "detection_output", {}},
    {OperatorKind::Identity, "identity", {Trait::ChangesOnlyLayout}},
    {OperatorKind::Reshape, "reshape", {Trait::ChangesOnlyLayout}},
    {OperatorKind::Transpose, "transpose", {Trait::ChangesOnlyLayout}},
    {OperatorKind::ChangeLayout, "change_layout", {Trait::ChangesOnlyLayout}},
    {OperatorKind::DepthToSpace, "depth_to_space", {Trait::ChangesOnlyLayout}},
    {OperatorKind::SpaceToDepth, "space_to_depth", {Trait::ChangesOnlyLayout}},
    {OperatorKind::BatchToSpace, "batch_to_space", {Trait::ChangesOnlyLayout}},
    {OperatorKind::SpaceToBatch, "space_to_batch", {Trait::ChangesOnlyLayout}},
    {OperatorKind::Cast, "cast", {Trait::ChangesOnlyType, Trait::Elementwise}},
    {OperatorKind::BitCast, "bit_cast", {}},
    {OperatorKind::Quantize, "quantize", {Trait::Quantizes, Trait::Elementwise}},
    {OperatorKind::DynamicQuantize, "dynamic_quantize", {Trait::Quantizes}},
    {OperatorKind::Dequantize, "dequantize", {Trait::Dequantizes, Trait::Elementwise}},
    {OperatorKind::FakeQuantize, "fake_quantize", {Trait::Elementwise}},
    {OperatorKind::Concat, "concat", {}},
    {OperatorKind::Stack, "stack", {}},
    {OperatorKind::Split, "split", {}},
    {OperatorKind::Unstack, "unstack", {}},
    {OperatorKind::Slice, "slice", {}},
    {OperatorKind::Gather, "gather", {}},
    {OperatorKind::GatherElements, "gather_elements", {}},
    {OperatorKind::GatherNd, "gather_nd", {}},
    {OperatorKind::Scatter, "scatter", {}},
    {OperatorKind::Pad, "pad", {}},
    {OperatorKind::Broadcast, "broadcast", {}},
    {OperatorKind::Tile, "tile", {}},
    {OperatorKind::Reverse, "reverse", {}},
    {OperatorKind::Triangle, "triangle", {}},
    {OperatorKind::OneHot, "one_hot", {}},
    {OperatorKind::NonZero, "non_zero", {}},
    {OperatorKind::Unique, "unique", {}},
    {OperatorKind::Compress, "compress", {}},
    {OperatorKind::CopyRegions, "copy_regions", {}},
    {OperatorKind::RotaryEmbedding, "rotary_embedding", {}},
    {OperatorKind::Branch, "branch", {}},
    {OperatorKind::Loop, "loop", {}},
    {OperatorKind::Call, "call", {}},
    {OperatorKind::Assertion, "assertion", {Trait::Assertion}},
    {OperatorKind::Assign, "assign", {}},
    {OperatorKind::Container, "container", {}},
    {OperatorKind::Dropout, "dropout", {}},
    {OperatorKind::Loss, "loss", {}},
    {OperatorKind::Gradient, "gradient", {}},
    {OperatorKind::OptimizerStep, "optimizer_step", {}},
    {OperatorKind::TreeEnsemble, "tree_ensemble", {}},
    {OperatorKind::LinearModel, "linear_model", {}},
    {OperatorKind::SupportVectorMachine, "support_vector_machine", {}},
    {OperatorKind::LabelMapping, "label_mapping", {}},
};

constexpr auto namesOfKinds = [] {
    std::array<std::string_view, std::size(kindRecords)> names;
    for (const KindRecord& record : kindRecords) {
        names.at(static_cast<std::size_t>(record.kind)) = record.name;
    }
    return names;
}();

constexpr bool recordsFollowTheEnum() {
    for (std::size_t i = 0; i < std::size(kindRecords); ++i) {
        if (static_cast<std::size_t>(kindRecords[i].kind) != i) {
            return false;
        }
    }
    return true;
}
static_assert(recordsFollowTheEnum());

}  // namespace

std::span<const std::string_view> kindNames() {
    return namesOfKinds;
}

std::span<const std::string_view> traitNames() {
    static constexpr std::string_view names[] = {
        "constant",          "asks_for_shape", "quantizes", "dequantizes", "changes_only_layout",
        "changes_only_type", "random",         "assertion", "activation",  "elementwise",
        "commutative",       "has_products",   "quantized"};
    return names;
}

std::string_view nameOf(OperatorKind kind) {
    return namesOfKinds[static_cast<std::size_t>(kind)];
}

Traits traitsOf(OperatorKind kind) {
    return kindRecords[static_cast<std::size_t>(kind)].traits;
}

}  // namespace netloupe
