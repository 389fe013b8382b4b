#include "formats/onnx/encoding.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/text/plain_text.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/protobuf/protobuf_wire.h"

namespace netloupe::onnx {
namespace {

constexpr std::size_t textSample = 1U << 16U;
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

/// The words of protobuf text or JSON that are followed by a colon or a brace, in lower case without underscores,
/// by their depth in braces.
std::map<int, std::set<std::string>> keysByDepth(std::string_view text, int depth) {
    std::map<int, std::set<std::string>> keys;
    std::string word;
    bool wordEnded = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto letter = static_cast<unsigned char>(text[i]);
        const auto append = [&](unsigned char next) {
            if (next != '_') {
                word += static_cast<char>(std::tolower(next));
            }
        };
        if (letter == '#') {
            i = std::min(text.find('\n', i), text.size());
        } else if (letter == '"') {
            word.clear();
            for (++i; i < text.size() && text[i] != '"'; i += text[i] == '\\' ? 2 : 1) {
                append(static_cast<unsigned char>(text[i]));
            }
            wordEnded = true;
        } else if (std::isalnum(letter) != 0 || letter == '_') {
            if (std::exchange(wordEnded, false)) {
                word.clear();
            }
            append(letter);
        } else if (std::isspace(letter) != 0) {
            wordEnded = true;
        } else {
            if ((letter == ':' || letter == '{') && !word.empty()) {
                keys[depth].insert(word);
            }
            if (letter == '{') {
                ++depth;
            } else if (letter == '}') {
                --depth;
            }
            word.clear();
        }
    }
    return keys;
}

Encoding detectText(std::string_view text) {
    if (text.starts_with('<')) {
        const bool header = text.substr(0, text.find('>')).find("ir_version") != std::string_view::npos;
        return {header ? Match::Structure : Match::None, Syntax::OnnxText};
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

Encoding detectEncoding(const ByteRange& file) {
    const std::string head = file.head(textSample);
    return looksLikeText(head) ? detectText(withoutLeadingSpace(head)) : detectBinary(file);
}

}  // namespace netloupe::onnx
