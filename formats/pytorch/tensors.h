#pragma once

#include <map>

#include "core/model/graph.h"
#include "core/model/source.h"

namespace netloupe::pytorch {

/// A tensor is a view of a storage, which others may share.
struct StorageView {
    std::string key;
    DataType dtype;
    /// In elements, like the strides.
    std::int64_t offset = 0;
    std::vector<std::int64_t> shape;
    std::vector<std::int64_t> strides;
};

/// The storages of one file, and the tensors in them.
class Storages {
public:
    explicit Storages(bool isBigEndian) : isBigEndian_(isBigEndian) {}

    void add(const std::string& key, const ByteRange& bytes) { bytes_[key] = bytes; }
    std::size_t count() const { return bytes_.size(); }
    /// Equal views give the same tensor, so that tied weights count once.
    TensorPtr tensorOf(const StorageView& view);

private:
    bool isBigEndian_;
    std::map<std::string, ByteRange> bytes_;
    std::map<std::string, TensorPtr> tensors_;
};

/// For "float8_e4m3fn" or a class such as "FloatStorage".
DataType dtypeCalled(std::string_view name);

/// Bytes of each element of a storage. A type that we cannot decode counts in bytes.
std::size_t storedWidthOf(const DataType& type);

}  // namespace netloupe::pytorch
