#pragma once

#include <QString>
#include <memory>
#include <vector>

namespace netloupe {

class Explorer;
class Highlighter;

/// Some nodes of the graph on show, with a label for a list of choices.
struct NodeSet {
    QString label;
    std::shared_ptr<const std::vector<bool>> nodes;
};

/// All that the user may mean by "this part": what is highlighted, what is selected, and the groups around that.
std::vector<NodeSet> nodeSetsOf(const Explorer& explorer, const Highlighter& highlighter);

}  // namespace netloupe
