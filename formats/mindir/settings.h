#pragma once

#include "formats/containers/model_folder.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::mindir {

/// From a Tensor, of which only the type counts.
ValueType typeOfTensor(const ProtoRecord& tensor);
/// Its data may be in a file within the folder.
Tensor tensorOf(const ProtoRecord& record, const ModelFolder& folder);

/// From a Setting, in the forms of any release.
AttributeValue valueOfSetting(const ProtoRecord& setting, const ModelFolder& folder);
/// Whether it says what a node gives, rather than how it works.
bool describesResult(const ProtoRecord& setting);

}  // namespace netloupe::mindir
