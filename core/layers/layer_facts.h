#pragma once

#include "core/analysis/weights/weight_finder.h"
#include "core/layers/layers.h"

namespace netloupe {

/// A learned tensor, as its layer computes with it.
struct LayerWeight {
    InputRole role = InputRole::Weight;
    /// The node that uses it.
    NodeId user = noNode;
    /// Where it is stored, or how a subgraph knows it.
    ValueId value = noValue;
    /// Outputs, inputs and kernel, where the order of its axes is known.
    std::vector<std::int64_t> shape;
    bool isInCommonOrder = false;
    /// How it is stored, such as "int4".
    std::string precision;
    /// The real numbers, in that shape. They are read on demand.
    TensorPtr values;
    /// Why those cannot be had; mostly empty.
    std::string problem;
};

/// What can be said of the layers of one graph. It reads only small constants. One thread uses it.
class LayerFacts {
public:
    /// The model and the layers must outlive it.
    LayerFacts(const Model& model, GraphId graph, const Layers& layers, const ShapesPtr& shapes);

    const Graph& graph() const { return graph_; }
    const Layers& layers() const { return layers_; }
    const ValueType& typeOf(ValueId value) const { return shapes_->typeOf(model_.definitionOf(graph_[value])); }

    /// The data that enters and leaves it. Weights, and what helpers give, are left out.
    std::vector<ValueId> inputsOf(LayerId id) const;
    std::vector<ValueId> outputsOf(LayerId id) const;
    std::vector<LayerWeight> weightsOf(LayerId id) { return findWeights(id, true); }
    /// The same without `values`, which is quicker.
    std::vector<LayerWeight> weightOutlinesOf(LayerId id) { return findWeights(id, false); }
    /// The dtype in which it computes, or in which quantisation has it compute. Empty if that is unknown.
    std::string precisionOf(LayerId id, std::span<const LayerWeight> weights) const;

private:
    bool isData(ValueId value) const;
    std::vector<LayerWeight> findWeights(LayerId id, bool withValues);
    std::optional<InputRole> learnedRole(const Layer& layer, NodeId node, InputRole given) const;

    const Model& model_;
    GraphId graphId_;
    const Graph& graph_;
    const Layers& layers_;
    ShapesPtr shapes_;
    std::vector<bool> isOutput_;
    WeightFinder finder_;
};

/// It decides the colour of its card.
Category categoryOf(const Graph& graph, const Layer& layer);

/// A scope as its author spells it. A tracer repeats the name of a list in its items, as in "m/m.0".
std::string dottedName(std::string_view scope);

/// Its module, as "layers.0.mlp.up_proj". Empty if it is only an operator within one, or the file names no modules.
std::string moduleNameOf(const Graph& graph, const Layer& layer);

/// That, or else the name of its main node.
std::string layerName(const Graph& graph, const Layer& layer);

/// The names of its parts, with dots between them.
std::string partsText(const Layer& layer);

}  // namespace netloupe
