#pragma once

#include "formats/loader.h"

namespace netloupe::test {

/// Loads the traced fixture with other code for its outermost module, which has `head`, `stem` and `block`.
LoadResult loadScript(const std::string& code);

}  // namespace netloupe::test
