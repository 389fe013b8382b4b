#pragma once

#include <memory>
#include <vector>

#include "core/groups/group_tree.h"
#include "core/layers/layers.h"
#include "core/pages/page.h"

namespace netloupe {

struct PageContext;

/// What a page is about: a place, unless a group, a layer or a bundle is set.
struct PageSubject {
    Place place;
    std::shared_ptr<const GroupTree> groups;
    GroupId group = rootGroup;
    LayersPtr layers;
    LayerId layer = noLayer;
    IdList<ValueId> bundle;

    Page page(const PageContext& context) const;
    bool operator==(const PageSubject&) const = default;
};

}  // namespace netloupe
