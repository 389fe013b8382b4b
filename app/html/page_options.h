#pragma once

#include "app/render/theme.h"
#include "app/render/tints.h"
#include "core/analysis/findings.h"
#include "core/diagram/scene.h"
#include "core/model/progress.h"
#include "core/pages/attachments.h"

namespace netloupe::html {

/// One model of a page.
struct Content {
    /// They must be complete.
    FindingsPtr findings;
    /// The first view. If it shows a part of a graph, the page holds only that part.
    ScenePtr start;
    Attachments attachments;
    /// The colouring to start with. May be empty.
    Tinter tinter;
};

struct Options {
    /// Null follows the reader's system.
    const Theme* theme = nullptr;
    /// Statistics and histograms take reading all the weights.
    bool scansWeights = true;
    /// Each view costs a pass over its graph. This bounds the sum of the nodes of those passes.
    std::size_t mostWork = 100'000'000;
    std::size_t mostPanels = 80'000;
    Progress progress;
};

}  // namespace netloupe::html
