#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/model/model.h"
#include "core/model/source.h"

namespace netloupe {

/// Turns what is wrong with tensors' data into warnings, without repeating one cause for every tensor.
class DataProblems {
public:
    explicit DataProblems(std::vector<Warning>& warnings) : warnings_(warnings) {}

    /// The bytes of `tensor` in a side file of `model`, to its end if there is no `length`. If they cannot be had,
    /// the tensor is marked and there is a warning.
    std::optional<ByteRange> sideBytes(Tensor& tensor, const Place& place, const Source& model,
                                       std::string_view location, std::uint64_t offset,
                                       std::optional<std::uint64_t> length);

    /// Warns if the tensor has a problem that has not been reported.
    void check(const Tensor& tensor, const Place& place);

private:
    void warnOnce(std::string_view code, const std::string& cause, std::string message, const Place& place);

    std::vector<Warning>& warnings_;
    std::unordered_set<std::string> causes_;
};

}  // namespace netloupe
