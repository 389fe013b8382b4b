#pragma once

#include "core/model/node.h"

namespace netloupe::tensorflow {

/// An input as a file writes it: "node", "node:1", "node:output:1" within a function, or "^node" to wait for it.
struct InputName {
    explicit InputName(std::string_view text);

    std::string node;
    std::string port;
    std::size_t index = 0;
    bool isControl = false;
};

/// How many results a node has, which only its users and a few attributes tell.
class ResultList {
public:
    /// Throws FormatError for an absurd index.
    void noteUse(const InputName& input);
    /// Once all uses are noted.
    std::vector<Port> finish(const Node& node);
    std::size_t positionOf(const InputName& input) const;

private:
    /// Of the uses by name, in the order of their first use.
    std::vector<Port> ports_;
    std::size_t leastCount_ = 0;
};

}  // namespace netloupe::tensorflow
