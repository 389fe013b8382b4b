#pragma once

#include "core/model/source.h"

namespace netloupe {

/// The `size` bytes that the deflate stream at the start of `stream` stands for. Only what is read gets inflated.
ByteRange inflated(ByteRange stream, std::uint64_t size);

}  // namespace netloupe
