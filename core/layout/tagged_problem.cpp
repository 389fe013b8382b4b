#include "core/layout/tagged_problem.h"

#include "core/layout/far_links.h"

namespace netloupe::layout {

TaggedProblem::TaggedProblem(const LayoutProblem& original, std::span<const Index> parents,
                             std::vector<Connector> connectors)
    : problem_(original),
      parents_(parents.begin(), parents.end()),
      connectors_(std::move(connectors)),
      keptLinks_(original.links.size()) {
    for (const Connector& connector : connectors_) {
        std::ranges::for_each(connector.links, [&](Index link) { keptLinks_[link] = noIndex; });
    }
    problem_.links.clear();
    Index netCount = 0;
    for (Index link = 0; link < original.links.size(); ++link) {
        netCount = std::max(netCount, original.links[link].net + 1);
        if (keptLinks_[link] != noIndex) {
            keptLinks_[link] = countOf(problem_.links);
            problem_.links.push_back(original.links[link]);
        }
    }
    for (const Connector& connector : connectors_) {
        const Link& first = original.links[connector.links[0]];
        const Index tag = countOf(problem_.boxes);
        problem_.boxes.push_back(original.measureConnector(connector));
        parents_.push_back(parents[connector.atSource ? first.from : first.to]);
        // Sharing the value's net makes the tag hang from the same point as the value's near links.
        problem_.links.push_back(connector.atSource ? Link{first.from, tag, first.net}
                                                    : Link{tag, first.to, netCount++});
    }
    problem_.layers.resize(problem_.boxes.size());
}

Layout TaggedProblem::originalLayout(Layout layout) const {
    const std::size_t firstTag = layout.boxes.size() - connectors_.size();
    const std::size_t firstTagLink = layout.routes.size() - connectors_.size();
    std::vector<Route> routes(keptLinks_.size());
    for (Index link = 0; link < keptLinks_.size(); ++link) {
        if (keptLinks_[link] != noIndex) {
            routes[link] = std::move(layout.routes[keptLinks_[link]]);
        }
    }
    layout.connectors = connectors_;
    for (Index index = 0; index < connectors_.size(); ++index) {
        placeConnector(layout.connectors[index], index, layout.boxes[firstTag + index],
                       std::move(layout.routes[firstTagLink + index]), routes);
    }
    layout.boxes.resize(firstTag);
    layout.routes = std::move(routes);
    return layout;
}

}  // namespace netloupe::layout
