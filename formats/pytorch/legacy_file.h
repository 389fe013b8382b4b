#pragma once

#include <map>
#include <string>

#include "formats/pickle/unpickler.h"

namespace netloupe::pytorch {

/// What `torch.save` wrote before version 1.6, and what a storage still becomes in a plain pickle.
struct LegacyFile {
    pickle::Pickle content;
    /// By their keys. Those beyond the end of a truncated file are absent.
    std::map<std::string, ByteRange> storages;
    /// The file must have at least this size.
    std::uint64_t neededBytes = 0;
};

/// Given the first 32 bytes.
bool isLegacyFile(std::string_view head);

LegacyFile readLegacyFile(const ByteRange& file, const Progress& progress);

}  // namespace netloupe::pytorch
