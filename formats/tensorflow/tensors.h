#pragma once

#include "formats/protobuf/proto_record.h"

namespace netloupe::tensorflow {

/// A reference to a dtype counts as that dtype.
DataType dtypeNumbered(std::int64_t number);
/// Nothing if even the rank is unknown.
std::optional<Shape> shapeIn(const ProtoRecord& axes);
/// With its dtype and shape, and no data.
Tensor emptyTensorOf(std::int64_t dtype, const ProtoRecord& axes);
/// Gives it the elements that the record holds.
void attachElements(Tensor& tensor, const ProtoRecord& record);
Tensor readTensor(const ProtoRecord& record);

}  // namespace netloupe::tensorflow
