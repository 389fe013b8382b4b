#pragma once

#include <hdf5.h>

#include "core/platform/socket.h"

namespace netloupe::hdf5 {

/// Opens, for reading, the file whose bytes the parent sends on request. Negative on failure.
hid_t openParentsFile(const Socket& parent, std::uint64_t size);

}  // namespace netloupe::hdf5
