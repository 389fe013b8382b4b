#pragma once

#include <map>

#include <pugixml.hpp>

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe::openvino {

/// From "f32" or "FP32".
DataType dtypeCalled(std::string_view name);

/// Reads the constants that lie in the .bin file.
class Constants {
public:
    explicit Constants(std::optional<ByteRange> file) : file_(std::move(file)) {}

    /// `place` is the element with its offset and size. Equal ones give the same tensor, since the file stores them
    /// once.
    TensorPtr tensorAt(const pugi::xml_node& place, std::string_view typeName, std::vector<std::int64_t> shape);

private:
    std::optional<ByteRange> file_;
    std::map<std::string, TensorPtr> known_;
};

}  // namespace netloupe::openvino
