#pragma once

#include "core/analysis/findings.h"
#include "core/groups/group_tree.h"
#include "core/layers/layers.h"
#include "core/pages/attachments.h"
#include "core/pages/page.h"

namespace netloupe {

class WeightFinder;

/// What a page is made from, apart from its subject.
struct PageContext {
    FindingsPtr findings;
    Unfolded unfolded;
    /// Where the model's format describes an operator. May be empty.
    std::function<Reference(const OperatorInfo&)> referenceFor;
    Attachments attachments;
    /// May be null. Whoever makes many pages gives one, since each finder goes through all values.
    WeightFinder* weights = nullptr;
};

// These may read a few bytes of the model's file, so the window calls them in the background.

/// The model as a whole for the main graph, and otherwise that graph.
Page graphPage(const PageContext& context, GraphId id);
Page nodePage(const PageContext& context, GraphId graph, NodeId node);
Page valuePage(const PageContext& context, GraphId graphId, ValueId id);
Page groupPage(const PageContext& context, GraphId graphId, const GroupTree& tree, GroupId id);

Page layerPage(const PageContext& context, GraphId graphId, const Layers& layers, LayerId id);
Page bundlePage(const PageContext& context, GraphId graph, std::span<const ValueId> values);

/// Whichever of the first three fits.
inline Page placePage(const PageContext& context, const Place& place) {
    if (place.node != noNode) {
        return nodePage(context, place.graph, place.node);
    }
    return place.value != noValue ? valuePage(context, place.graph, place.value) : graphPage(context, place.graph);
}

}  // namespace netloupe
