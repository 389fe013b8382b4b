#pragma once

#include <vector>

#include "formats/building/data_problems.h"
#include "formats/protobuf/lazy_protobuf.h"

namespace netloupe::onnx {

namespace wire {
class SparseTensorRecord;
class TensorRecord;
}  // namespace wire

/// The fields that hold a tensor's numbers, which parsing leaves in the file.
std::vector<const google::protobuf::FieldDescriptor*> payloadFields();

/// Makes Tensors of records, without reading their data. `place` is where a warning about one leads.
class TensorConverter {
public:
    TensorConverter(const Source& file, const SkippedPayloads& skipped, std::vector<Warning>& warnings)
        : file_(file), skipped_(skipped), problems_(warnings) {}

    TensorPtr convert(const wire::TensorRecord& record, const Place& place);
    TensorPtr convert(const wire::SparseTensorRecord& record, const Place& place);

    /// Throws Error with the reason if they cannot be had.
    ByteRange externalBytes(const wire::TensorRecord& record);

private:
    std::optional<ByteRange> attachExternal(Tensor& tensor, const wire::TensorRecord& record, const Place& place);
    void attachTypedField(Tensor& tensor, const wire::TensorRecord& record) const;

    const Source& file_;
    const SkippedPayloads& skipped_;
    DataProblems problems_;
};

}  // namespace netloupe::onnx
