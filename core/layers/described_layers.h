#pragma once

#include "core/analysis/findings.h"
#include "core/layers/layer_facts.h"

namespace netloupe {

/// The layers of one graph, each with its weights, its precision and its sources.
struct DescribedLayers {
    struct Entry {
        std::vector<LayerWeight> weights;
        std::string precision;
        /// The layers whose results it uses.
        std::vector<LayerId> sources;
        std::vector<LayerId> users;
        /// The most layers on a way to it.
        std::size_t depth = 0;
        /// Sorted hashes of the names of its module, its main node, its results and the graph's inputs that it reads.
        std::vector<std::size_t> names;
        /// Or a lookup.
        bool hasProduct = false;

        /// The weight of its product or lookup; null if it has none with two axes or more.
        const LayerWeight* matrix() const;
        std::size_t namesSharedWith(const Entry& other) const;
    };

    FindingsPtr findings;
    GraphId graphId = mainGraph;
    Layers layers;
    /// By layer.
    std::vector<Entry> entries;

    /// Throws Cancelled.
    DescribedLayers(FindingsPtr analysed, GraphId id, const Progress& progress);

    const Graph& graph() const { return (*findings->model)[graphId]; }
    const Entry& operator[](LayerId id) const { return entries[indexOf(id)]; }
    std::string nameOf(LayerId id) const { return layerName(graph(), layers[id]); }
    /// Such as "uint8", or "float32, int4 weights".
    std::string precisionText(LayerId id) const;
};

using DescribedLayersPtr = std::shared_ptr<const DescribedLayers>;

}  // namespace netloupe
