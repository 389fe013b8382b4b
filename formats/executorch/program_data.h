#pragma once

#include <map>

#include "core/model/model.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::executorch {

/// Finds the bytes of a program's constants and payloads. Its functions throw Error for those that are not there.
class ProgramData {
public:
    ProgramData(const FlatTable& program, ByteRange file, std::vector<Warning>& warnings);

    /// Null for a tensor that has no stored elements. One whose elements cannot be had says why.
    TensorPtr tensorOf(const FlatTable& record);
    ByteRange payloadOf(const FlatTable& delegate) const;
    /// From the program, or else from a file of data, whose name the tensor then gets as its location.
    ByteRange bytesNamed(const std::string& key, Tensor& tensor);

private:
    ByteRange segment(std::int64_t index) const;
    ByteRange bytesOfTensor(const FlatTable& record, Tensor& tensor);
    void readDataFiles();

    FlatTable program_;
    ByteRange file_;
    std::vector<Warning>& warnings_;
    std::uint64_t segmentsStart_ = 0;
    std::map<std::string, std::int64_t> ownNames_;
    std::optional<std::map<std::string, ByteRange>> namesBeside_;
    bool hasWarned_ = false;
    /// Methods share their weights, which must count once.
    std::map<std::string, TensorPtr> tensors_;
};

}  // namespace netloupe::executorch
