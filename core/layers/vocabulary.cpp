#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

std::string_view wordFor(OperatorKind kind) {
    using enum OperatorKind;
    switch (kind) {
        case Convolution: return "Conv";
        case TransposedConvolution: return "ConvTranspose";
        case DeformableConvolution: return "DeformConv";
        case MatrixProduct: return "MatMul";
        case Attention: return "Attention";
        case RotaryEmbedding: return "RoPE";
        case Rnn: return "RNN";
        case Gru: return "GRU";
        case Lstm: return "LSTM";
        case BatchNorm: return "BatchNorm";
        case LayerNorm: return "LayerNorm";
        case RmsNorm: return "RMSNorm";
        case GroupNorm: return "GroupNorm";
        case InstanceNorm: return "InstanceNorm";
        case Scale: return "Scale";
        case Softmax: return "Softmax";
        case LogSoftmax: return "LogSoftmax";
        case Relu: return "ReLU";
        case Relu6: return "ReLU6";
        case LeakyRelu: return "LeakyReLU";
        case Prelu: return "PReLU";
        case Elu: return "ELU";
        case Selu: return "SELU";
        case Gelu: return "GELU";
        case QuickGelu: return "QuickGELU";
        case Silu: return "SiLU";
        case Mish: return "Mish";
        case Sigmoid: return "Sigmoid";
        case HardSigmoid: return "HardSigmoid";
        case HardSwish: return "HardSwish";
        case Tanh: return "Tanh";
        case Softplus: return "Softplus";
        case Clip: return "Clip";
        case Add: return "Add";
        case Subtract: return "Sub";
        case Multiply: return "Mul";
        case Divide: return "Div";
        case MaxPool: return "MaxPool";
        case AveragePool: return "AveragePool";
        case GlobalMaxPool: return "GlobalMaxPool";
        case GlobalAveragePool: return "GlobalAveragePool";
        case AdaptiveAveragePool: return "AdaptiveAveragePool";
        case ReduceMean: return "Mean";
        case Gather: return "Gather";
        case Slice: return "Slice";
        case Split: return "Split";
        case Resize: return "Resize";
        case Concat: return "Concat";
        default: return {};
    }
}

PartFamily familyOf(OperatorKind kind) {
    using enum OperatorKind;
    switch (kind) {
        case Convolution:
        case TransposedConvolution:
        case DeformableConvolution: return PartFamily::Convolution;
        case Attention: return PartFamily::Attention;
        case BatchNorm:
        case LayerNorm:
        case RmsNorm:
        case GroupNorm:
        case InstanceNorm:
        case Scale: return PartFamily::Normalization;
        default: return traitsOf(kind).has(Trait::Activation) ? PartFamily::Activation : PartFamily::Other;
    }
}

}  // namespace

LayerPart partOfKind(OperatorKind kind, const Graph& graph, NodeId node) {
    const std::string_view word = wordFor(kind);
    return {word.empty() ? std::string_view(graph[node].shownType()) : word, familyOf(kind), kind, node};
}

LayerPart linearPart(NodeId node) {
    return {"Linear", PartFamily::Linear, OperatorKind::MatrixProduct, node};
}

LayerPart embeddingPart(NodeId node) {
    return {"Embedding", PartFamily::Embedding, OperatorKind::Gather, node};
}

LayerPart maskPart(NodeId node) {
    return {"Mask", PartFamily::Mask, OperatorKind::Unknown, node};
}

LayerPart snakePart(NodeId node) {
    return {"Snake", PartFamily::Activation, OperatorKind::Unknown, node};
}

}  // namespace netloupe::layers
