#pragma once

#include <string_view>

#include "core/model/progress.h"
#include "core/model/tensor.h"

namespace netloupe {

/// The first string from element `first` on that has the text in either case. After the last it goes on from the start.
std::optional<std::uint64_t> findText(const Tensor& strings, std::string_view text, std::uint64_t first,
                                      const Progress& progress = {});

}  // namespace netloupe
