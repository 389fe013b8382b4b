#pragma once

#include <functional>

#include "core/model/source.h"

namespace netloupe::tensorflow {

/// Whether it ends as LevelDB's tables do, which is how checkpoints keep their index.
bool isSortedTable(const ByteRange& file);
/// In the order of the keys. The values are not read. Throws FormatError.
void forEachTableEntry(const ByteRange& file, const std::function<void(const std::string&, const ByteRange&)>& visit);

}  // namespace netloupe::tensorflow
