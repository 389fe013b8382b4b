#pragma once

#include <map>

#include "formats/coreml/reading.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::coreml {

/// From a MilValueType.
ValueType typeInProgram(const ProtoRecord& type);

/// Reads the values of an ML program, which lie in it or in its files of weights.
class ProgramValues {
public:
    explicit ProgramValues(const Reading& reading) : reading_(reading) {}

    /// From a MilValue. Null for a list, tuple or dictionary.
    TensorPtr tensorOf(const ProtoRecord& value);
    AttributeValue attributeOf(const ProtoRecord& value);

private:
    /// Nothing, after one warning, if the file cannot be opened.
    const std::optional<ByteRange>& weightFile(const std::string& name);
    void attachBlob(Tensor& tensor, const ProtoRecord& blob);

    const Reading& reading_;
    std::map<std::string, std::optional<ByteRange>> files_;
};

/// A setting such as strides or a mode, which a program stores as a small tensor. Nothing for any other.
std::optional<AttributeValue> settingIn(const Tensor& tensor);

}  // namespace netloupe::coreml
