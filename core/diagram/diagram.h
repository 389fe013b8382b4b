#pragma once

#include <string>

#include "core/analysis/shapes/shapes.h"
#include "core/groups/group_tree.h"
#include "core/layers/layers.h"
#include "core/layout/layout.h"
#include "core/model/members.h"
#include "core/model/model.h"

namespace netloupe {

struct Folding;
struct GraphSurvey;

struct ViewOptions {
    Direction direction = Direction::Down;
    bool showWeights = true;
    bool showAttributes = false;
    bool showNames = false;
    bool foldConstants = false;
    bool foldShapes = false;
    bool foldQuantization = false;

    bool operator==(const ViewOptions&) const = default;
};

/// A Group is closed, and a Frame is an open one. A Module lists tensors of a file that has no nodes.
enum class BoxKind : std::uint8_t { Node, Input, Output, Connector, Group, Frame, Module };

/// A line of a card. Like all text of a diagram, it is printable and short.
struct Row {
    std::string label;
    std::string text;
    /// The weight or the graph that the row stands for.
    ValueId value = noValue;
    std::optional<GraphId> graph;
};

struct Box {
    BoxKind kind = BoxKind::Node;
    Category category = Category::Other;
    bool isStack = false;
    /// In a wrapped scene: a tag at the head or foot of a column, or a further part of a frame.
    bool isContinuation = false;
    NodeId node = noNode;
    /// What an input, output or connector stands for; the first tensor of a module.
    ValueId value = noValue;
    GroupId group = rootGroup;
    /// Of a card or a frame that stands for a layer. `node` is then its main node.
    LayerId layer = noLayer;
    /// How many helpers compute for that layer.
    std::uint32_t marks = 0;
    /// The frame around it.
    Index parent = noIndex;
    /// Of a frame, which is wider than its title.
    float titleWidth = 0;
    /// All the values of a pill that stands for several.
    IdList<ValueId> bundle;
    /// Nodes that are drawn as part of this box. Each is listed by one box only.
    IdList<NodeId> folded;
    std::string title;
    std::vector<Row> rows;
    /// A fused activation.
    Shared<std::string> footer;
    Rect rect;

    bool isCard() const { return kind == BoxKind::Node || kind == BoxKind::Module; }
};

struct Edge {
    Index from = 0;
    Index to = 0;
    /// The same for all edges that carry the same values.
    Index net = 0;
    /// The box at which the path starts instead of `from`, if the edge is too long to draw.
    Index connector = noIndex;
    IdList<ValueId> values;
    Shared<std::string> label;
    Path path;
    bool isInferred = false;
    /// It only says which runs first.
    bool isControl = false;
};

/// What is drawn of one graph, and later where.
struct Diagram {
    std::vector<Box> boxes;
    std::vector<Edge> edges;
    Members members;
    /// The box that shows each, if any does.
    std::vector<Index> boxOfMember;
    /// Null if it shows operators.
    LayersPtr layers;
    /// Kept for the text of its cards, and for later diagrams of the graph. Both are null for a file of weights.
    std::shared_ptr<const GraphSurvey> survey;
    std::shared_ptr<const Folding> folding;
};

/// Which layers are drawn, and how.
struct LayerView {
    /// Null to draw operators.
    LayersPtr layers;
    /// Each is a frame around its operators.
    std::span<const LayerId> open;
};

/// Folds constants into the cards that use them. Cards and edges have no text yet, since closed groups may hide most of
/// them, and nothing has a position. `shown` picks some of the nodes, and a layer by its main node.
Diagram buildDiagram(const std::shared_ptr<const GraphSurvey>& survey, const ViewOptions& options,
                     const std::vector<bool>* shown = nullptr, const LayerView& layers = {},
                     const Progress& progress = {});

}  // namespace netloupe
