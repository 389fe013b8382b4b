#include "formats/onnx/encoding.h"

#include <algorithm>
#include <map>
#include <set>

#include <re2/re2.h>

#include "core/text/plain_text.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/protobuf/protobuf_wire.h"
#include "formats/protobuf/text_keys.h"

namespace netloupe::onnx {
namespace {

constexpr int fieldsExamined = 4096;
constexpr std::uint64_t highestPlausibleEnum = 100;

struct TopLevel {
    /// The first of each number among the fields that fit the schema.
    std::map<int, WireField> fields;
    int unknown = 0;
    /// No fault was met, and no field runs past the end.
    bool intact = true;

    bool hasSmallNumber(int number) const {
        const auto found = fields.find(number);
        return found != fields.end() && found->second.varint >= 1 && found->second.varint <= highestPlausibleEnum;
    }
};

TopLevel scanFields(PagedBytes& bytes, const google::protobuf::Descriptor& schema, std::uint64_t at,
                    std::uint64_t end) {
    TopLevel top;
    try {
        for (int count = 0; at < end && count < fieldsExamined; ++count) {
            const WireField field = readWireField(bytes, at);
            if (fitsSchema(schema, field)) {
                top.fields.emplace(field.number, field);
            } else if (schema.FindFieldByNumber(field.number) == nullptr) {
                ++top.unknown;
            } else {
                top.intact = false;
                return top;
            }
            at = field.end;
        }
        top.intact = at <= end;
    } catch (const FormatError&) {
        top.intact = false;
    }
    return top;
}

Encoding detectBinary(const ByteRange& file) {
    using wire::ModelRecord;
    using wire::TensorRecord;
    PagedBytes bytes(file);
    const TopLevel model = scanFields(bytes, *ModelRecord::descriptor(), 0, file.size());
    const bool versioned = model.hasSmallNumber(ModelRecord::kIrVersionFieldNumber);

    // A model has no number in field 2, where a tensor has its element type.
    const TopLevel tensor = scanFields(bytes, *TensorRecord::descriptor(), 0, file.size());
    if (tensor.unknown == 0 && tensor.hasSmallNumber(TensorRecord::kDataTypeFieldNumber) && tensor.fields.size() > 1 &&
        (tensor.intact || tensor.fields.contains(TensorRecord::kRawDataFieldNumber))) {
        return {Match::Plausible, Syntax::Binary, true};
    }
    if (const auto graph = model.fields.find(ModelRecord::kGraphFieldNumber); graph != model.fields.end()) {
        const TopLevel inner = scanFields(bytes, *wire::GraphRecord::descriptor(), graph->second.payload,
                                          std::min(graph->second.end, file.size()));
        if (model.intact && inner.intact && (versioned || (!inner.fields.empty() && inner.unknown == 0))) {
            return {Match::Structure};
        }
        // A damaged model: reading it will say where.
        return {versioned ? Match::Plausible : Match::None};
    }
    const bool cutBeforeGraph = versioned && model.unknown == 0 &&
                                model.fields.contains(ModelRecord::kProducerNameFieldNumber) && file.size() < 256;
    return {cutBeforeGraph ? Match::Plausible : Match::None};
}

Encoding detectText(std::string_view text) {
    // After comments comes the header, or else a graph's name, inputs and arrow.
    static const RE2 ownSyntax(
        R"(^(\s|(#|//)[^\n]*\n)*(<[^>]*\b(ir_version|opset_import)\s*:|[\w"][^\n(]*\([^{]*\)\s*=>\s*\())", RE2::Latin1);
    if (RE2::PartialMatch(std::string(text), ownSyntax)) {
        return {Match::Structure, Syntax::OnnxText};
    }
    if (text.starts_with('<')) {
        return {};
    }
    const Syntax syntax = text.starts_with('{') ? Syntax::Json : Syntax::Text;
    auto keys = keysByDepth(text, syntax == Syntax::Json ? -1 : 0);
    const std::set<std::string>& top = keys[0];
    if (top.contains("irversion") || top.contains("opsetimport") ||
        (top.contains("graph") && keys[2].contains("optype"))) {
        return {Match::Structure, syntax};
    }
    const bool hasData = std::ranges::any_of(top, [](const std::string& key) { return key.ends_with("data"); });
    const bool tensor = top.contains("datatype") && (top.contains("dims") || hasData);
    return {tensor ? Match::Plausible : Match::None, syntax, tensor};
}

}  // namespace

Encoding detectEncoding(const Probe& probe) {
    const std::string_view head = probe.head();
    return looksLikeText(head) ? detectText(withoutLeadingSpace(head)) : detectBinary(probe.file());
}

}  // namespace netloupe::onnx
