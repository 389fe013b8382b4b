#pragma once

#include "core/analysis/shapes/shapes.h"
#include "core/model/model.h"
#include "core/model/operator_kind.h"
#include "core/model/progress.h"

namespace netloupe {

enum class LayerId : std::uint32_t {};
inline constexpr LayerId noLayer{UINT32_MAX};

/// What a part is to the model's author.
enum class PartFamily : std::uint8_t {
    Other,
    Convolution,
    Linear,
    Embedding,
    Attention,
    Normalization,
    Activation,
    Mask
};

/// One thing that a layer does, whether the file has one operator for it or a pattern.
struct LayerPart {
    /// In the same words for every format. It lives as long as the model.
    std::string_view name;
    PartFamily family = PartFamily::Other;
    /// Unknown for a pattern that no format has an operator for.
    OperatorKind kind = OperatorKind::Unknown;
    /// The operator, or the one that stands for the pattern.
    NodeId node = noNode;
};

/// A step of a model as its author would name it.
struct Layer {
    /// Producers first.
    IdList<NodeId> nodes;
    /// In order; at least one.
    std::vector<LayerPart> parts;

    NodeId main() const { return parts.front().node; }
    PartFamily family() const { return parts.front().family; }
    /// Null if it has none.
    const LayerPart* partOf(PartFamily wanted) const;
};

/// Puts each node of a graph into exactly one layer, or among the helpers. It lies over the model, which must outlive
/// it.
struct Layers {
    /// Producers first.
    std::vector<Layer> all;
    /// By node. For a helper, the first layer that it serves.
    std::vector<LayerId> layerOfNode;
    /// By node: it computes only on constants or shapes, asserts, or stands for an input.
    std::vector<bool> helpers;
    /// Inferred without the user's sizes, and kept to spare doing it again. May be null.
    ShapesPtr plainShapes;

    const Layer& operator[](LayerId id) const { return all[indexOf(id)]; }
    LayerId layerOf(NodeId node) const { return layerOfNode[indexOf(node)]; }
    bool isHelper(NodeId node) const { return helpers[indexOf(node)]; }
    /// By node: those of the layers that have a marked node, with their helpers.
    std::vector<bool> wholeLayersOf(const std::vector<bool>& marked) const;
};

using LayersPtr = std::shared_ptr<const Layers>;

/// Reads only constants of a few elements. Names and the order of commutative operands do not matter, and neither do
/// the sizes that a user gives. Throws only Cancelled.
Layers findLayers(const Model& model, GraphId graph, const Progress& progress = {});

}  // namespace netloupe
