#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>

#include "app/html/coverage.h"
#include "core/pages/page_subject.h"

namespace netloupe::html {

using PanelId = std::size_t;

/// One page of the side panel, as it looks after some of its links were followed.
struct Panel {
    PageSubject subject;
    /// Outer ones first.
    std::vector<Unfold> unfolded;
};

/// Numbers the panels that a page will hold, as they are asked for.
class PanelList {
public:
    PanelList(const Coverage& coverage, std::size_t limit) : coverage_(coverage), limit_(limit) {}

    /// For what is drawn, which always has one.
    PanelId add(Panel panel);
    /// Nothing if the page does not cover it, or is full.
    std::optional<PanelId> addIfRoom(Panel panel);
    std::optional<PanelId> find(const PageSubject& subject) const;

    std::size_t size() const { return panels_.size(); }
    /// It stays where it is when more are added.
    const Panel& operator[](PanelId id) const { return panels_[id]; }
    bool isFull() const { return size() >= limit_; }
    bool hasRefused() const { return hasRefused_; }

private:
    using Key = std::tuple<GraphId, NodeId, ValueId, const GroupTree*, GroupId, LayerId, std::size_t,
                           std::vector<std::pair<std::string, int>>>;
    static Key keyOf(const Panel& panel);

    const Coverage& coverage_;
    std::size_t limit_;
    std::deque<Panel> panels_;
    std::map<Key, PanelId> ids_;
    bool hasRefused_ = false;
};

PageSubject subjectOfLayer(GraphId graph, const LayersPtr& layers, LayerId layer);

}  // namespace netloupe::html
