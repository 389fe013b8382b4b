#include "formats/onnx/records.h"

#include "formats/onnx/encoding.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/tensors.h"
#include "formats/onnx/text_syntax.h"
#include "formats/protobuf/protobuf_text.h"

namespace netloupe::onnx {
namespace {

std::string textOf(const ByteRange& file) {
    if (file.size() > std::uint64_t{1} << 30U) {
        throw Error("the text is larger than 1 GiB, which is the limit; save the model as .onnx");
    }
    return file.readAll();
}

LazyFields lazyFields(Lists lists) {
    LazyFields lazy{.payloads = payloadFields(), .keepsUnknownFields = lists == Lists::ForCopying};
    if (lists == Lists::Lazy) {
        const google::protobuf::Descriptor& graph = *wire::GraphRecord::descriptor();
        lazy.longLists = {graph.FindFieldByNumber(wire::GraphRecord::kNodeFieldNumber),
                          graph.FindFieldByNumber(wire::GraphRecord::kInitializerFieldNumber),
                          graph.FindFieldByNumber(wire::GraphRecord::kValueInfoFieldNumber)};
    }
    return lazy;
}

}  // namespace

SkippedPayloads parseRecord(const Probe& probe, google::protobuf::Message& message, Lists lists,
                            const Progress& progress) {
    const ByteRange& file = probe.file();
    switch (detectEncoding(probe).syntax) {
        case Syntax::Binary: return parseLazily(file, message, lazyFields(lists), progress);
        case Syntax::Text: parseProtobufText(textOf(file), message); break;
        case Syntax::Json: parseProtobufJson(textOf(file), message); break;
        case Syntax::OnnxText: parseOnnxText(textOf(file), dynamic_cast<wire::ModelRecord&>(message)); break;
    }
    return {};
}

}  // namespace netloupe::onnx
