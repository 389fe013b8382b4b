#pragma once

#include <map>

#include "formats/protobuf/proto_record.h"

namespace netloupe::tensorflow {

/// The graph of each function, by name.
using Functions = std::map<std::string, GraphId>;

/// The entries of the record's map `attr`, by name, since the order of a map means nothing.
Attributes readSettings(const ProtoRecord& record, const Functions& functions);
/// As `_output_shapes` lists them. Empty if the record lacks that.
std::vector<std::optional<Shape>> storedShapesOf(const ProtoRecord& record);

}  // namespace netloupe::tensorflow
