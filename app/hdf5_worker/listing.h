#pragma once

#include <hdf5.h>
#include <nlohmann/json.hpp>

namespace netloupe::hdf5 {

/// Each group and dataset that hard links lead to, with its attributes and the place of its elements. Null if the
/// library fails.
nlohmann::json listObjects(hid_t file);

}  // namespace netloupe::hdf5
