#pragma once

#include "core/text/release.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mnn {

/// When a file was written. MNN has given the numbers of retired operators to new ones, and has changed some tables.
class FileVersion {
public:
    /// Today's.
    FileVersion() = default;
    FileVersion(std::string_view storedVersion, bool hasUuid);

    /// Empty for an operator that is newer than our schema.
    std::string_view typeOf(const FlatTable& op) const;
    /// An operator's parameters, with the layout that they had then.
    FlatTable parametersOf(const FlatTable& op) const;
    std::string_view forwardTypeOf(const FlatTable& net) const;

private:
    Release earliest_{INT32_MAX, 0, 0};
    Release latest_ = earliest_;
};

}  // namespace netloupe::mnn
