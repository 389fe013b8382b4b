#pragma once

#include "core/model/model.h"
#include "formats/protobuf/lazy_protobuf.h"

namespace netloupe::onnx {

namespace wire {
class ModelRecord;
class TensorRecord;
}  // namespace wire

Model readModel(const wire::ModelRecord& record, const Source& file, const SkippedPayloads& skipped,
                const Progress& progress);

/// A model of one value and no nodes.
Model readBareTensor(const wire::TensorRecord& record, const Source& file, const SkippedPayloads& skipped);

}  // namespace netloupe::onnx
