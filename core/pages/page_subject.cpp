#include "core/pages/page_subject.h"

#include "core/pages/pages.h"

namespace netloupe {

Page PageSubject::page(const PageContext& context) const {
    if (groups) {
        return groupPage(context, place.graph, *groups, group);
    }
    if (layer != noLayer) {
        return layerPage(context, place.graph, *layers, layer);
    }
    return bundle.empty() ? placePage(context, place) : bundlePage(context, place.graph, bundle);
}

}  // namespace netloupe
