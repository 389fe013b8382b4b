#include "formats/onnx/records.h"

#include "formats/common/protobuf_text.h"
#include "formats/onnx/encoding.h"
#include "formats/onnx/tensors.h"

namespace netloupe::onnx {

SkippedPayloads parseRecord(const ByteRange& file, google::protobuf::Message& message, const Watch& watch) {
    switch (detectEncoding(file).syntax) {
        case Syntax::Binary: return parseLazily(file, message, payloadFields(), watch);
        case Syntax::Text: parseProtobufText(file.readAll(), message); break;
        case Syntax::Json: parseProtobufJson(file.readAll(), message); break;
        case Syntax::OnnxText:
            throw Error("ONNX's own text syntax (.onnxtxt) is not supported; save the model as .onnx or .textproto");
    }
    return {};
}

}  // namespace netloupe::onnx
