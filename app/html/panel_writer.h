#pragma once

#include "app/html/homes.h"
#include "app/html/record_store.h"
#include "core/analysis/weights/weight_finder.h"
#include "core/pages/pages.h"

namespace netloupe::html {

/// Writes the panels of a list, adding to it all that they link to, and the statistics of their tensors.
class PanelWriter {
public:
    PanelWriter(PageContext context, PanelList& panels, const Homes& homes, bool scansWeights, const Progress& progress)
        : context_(std::move(context)),
          panels_(panels),
          homes_(homes),
          scansWeights_(scansWeights),
          finder_(*context_.findings->model, progress.stop, context_.findings->shapes) {
        context_.weights = &finder_;
    }

    Json writePanels(const Progress& progress);
    /// Those that the panels mention.
    Json writeTensors(const Progress& progress);

private:
    Json panelToJson(PanelId id);
    Json textToJson(const RichText& text);
    Json spanToJson(const Span& span);
    Page pageOf(const PageSubject& subject, std::span<const Unfold> unfolded);
    Panel afterFollowing(const Unfold& link);

    PageContext context_;
    PanelList& panels_;
    const Homes& homes_;
    bool scansWeights_;
    WeightFinder finder_;

    /// The panel that is being written.
    const Panel* current_ = nullptr;
    /// For each link of that panel which unfolds something, how many of its `unfolded` it takes to see the link.
    std::map<std::string, std::size_t> depthOfKey_;
    std::vector<NamedTensor> tensors_;
    std::map<std::pair<const Tensor*, std::size_t>, std::size_t> tensorNumbers_;
};

}  // namespace netloupe::html
