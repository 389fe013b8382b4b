#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/model/errors.h"
#include "core/model/model.h"
#include "core/model/source.h"

namespace netloupe {

/// Turns what is wrong with single tensors and nodes into warnings, without repeating one cause for each.
class DataProblems {
public:
    explicit DataProblems(std::vector<Warning>& warnings) : warnings_(warnings) {}

    /// The bytes of `tensor` in a side file of `model`, to its end if there is no `length`. If they cannot be had,
    /// the tensor is marked and there is a warning.
    std::optional<ByteRange> sideBytes(Tensor& tensor, const Place& place, const Source& model,
                                       std::string_view location, std::uint64_t offset,
                                       std::optional<std::uint64_t> length);

    /// Of all the graph's stored values.
    void checkAll(const Graph& graph, GraphId id);
    /// Warns if the tensor has a problem that has not been reported.
    void check(const Tensor& tensor, const Place& place) { check(tensor, tensor.name, place); }
    void check(const Value& value, const Place& place) { check(*value.tensor, value.name, place); }

    /// Warns that the file is truncated if `data`, which runs to its end, has fewer bytes than are needed.
    void checkLength(const ByteRange& data, std::uint64_t needed);

    /// Gives the node its number as a type.
    void unknownOperator(Node& node, std::uint64_t number, const Place& place);
    /// Calls `read`. If that finds damage, the node is marked and there is a warning.
    void readParameters(Node& node, const Place& place, const std::function<void()>& read);

private:
    void check(const Tensor& tensor, const std::string& tensorName, const Place& place);
    void warnOnce(std::string_view code, const std::string& cause, std::string message, const Place& place);

    std::vector<Warning>& warnings_;
    std::unordered_set<std::string> causes_;
};

/// Warns of each stored value, in any graph, that has a problem.
void checkAllTensors(Model& model);

}  // namespace netloupe
