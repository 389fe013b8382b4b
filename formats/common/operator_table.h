#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/model/graph.h"

namespace netloupe {

/// One file of resources/operators, whose README describes the columns.
class OperatorTable {
public:
    /// The text must outlive the table.
    explicit OperatorTable(std::string_view text);

    /// The newest version that is not newer than `operatorSet`, or else the oldest; null for an unknown operator.
    const OperatorInfo* find(std::string_view type, std::string_view domain = {}, std::int64_t operatorSet = 0) const;

private:
    std::unordered_map<std::string_view, std::vector<OperatorInfo>> versions_;
};

/// Gives a node, whose inputs and outputs are set, its category, display type and port names. `info` may be null.
void describeNode(Node& node, const OperatorInfo* info);

}  // namespace netloupe
