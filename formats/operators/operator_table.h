#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/model/graph.h"

namespace netloupe {

struct OperatorName;
struct RuleLine;

/// A format's table of operators, with its rules. docs/operator-tables.md describes both files.
class OperatorTable {
public:
    /// The texts must outlive the table. Throws TableError.
    explicit OperatorTable(std::string_view text, std::string_view rules = {});

    /// The newest version that is not newer than `operatorSet`, or else the oldest; null for an unknown operator.
    const OperatorInfo* find(std::string_view type, std::string_view domain = {}, std::int64_t operatorSet = 0) const;

    std::vector<std::string_view> types() const;

private:
    void bind(const OperatorName& name, const RuleLine& line);

    std::unordered_map<std::string_view, std::vector<OperatorInfo>> versions_;
    bool hasModes_ = false;
};

/// Gives a node, whose inputs and outputs are set, its category, display type and port names. `info` may be null.
void describeNode(Node& node, const OperatorInfo* info);

/// The same for an operator whose `mode` says what it does, as Elemwise's RELU. The mode becomes the display type, in
/// the table's spelling or else as "Relu". An empty mode gives the operator itself.
void describeNode(Node& node, const OperatorTable& table, std::string_view mode);

/// "HARD_SWISH" as "HardSwish".
std::string camelCase(std::string_view name);

}  // namespace netloupe
