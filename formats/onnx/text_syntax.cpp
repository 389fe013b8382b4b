#include "formats/onnx/text_syntax.h"

#include "core/model/limits.h"
#include "core/text/plain_text.h"
#include "formats/onnx/text_values.h"

namespace netloupe::onnx {
namespace {

using Kind = wire::AttributeRecord;

class TextModelParser {
public:
    /// ONNX-MLIR writes its comments as C++ does.
    explicit TextModelParser(std::string_view text)
        : text_(text, withoutLeadingSpace(text).starts_with("//") ? "//" : "#") {}

    void readModel(wire::ModelRecord& model) {
        readHeader(model);
        readGraph(*model.mutable_graph());
        while (!text_.atEnd()) {
            readFunction(*model.add_functions());
        }
    }

private:
    /// Its keys are the names of the record's fields.
    template <class Record>
    void readHeader(Record& record) {
        readList(text_, "<", ">", [&] {
            const google::protobuf::FieldDescriptor* field =
                Record::descriptor()->FindFieldByName(std::string(text_.peekWord()));
            if (field == nullptr ||
                (field->is_repeated() && field->name() != "opset_import" && field->name() != "metadata_props") ||
                field->name() == "graph") {
                text_.fail("a key of the header");
            }
            text_.takeWord();
            text_.expect(":");
            if (field->name() == "opset_import") {
                readList(text_, "[", "]", [&] { readOperatorSet(*record.add_opset_import()); });
            } else if (field->name() == "metadata_props") {
                readPairs(text_, *record.mutable_metadata_props());
            } else if (field->cpp_type() == google::protobuf::FieldDescriptor::CPPTYPE_STRING) {
                Record::GetReflection()->SetString(&record, field, readName(text_));
            } else {
                Record::GetReflection()->SetInt64(&record, field, readInteger(text_));
            }
        });
    }

    void readOperatorSet(wire::OperatorSetRecord& set) {
        set.set_domain(readName(text_));
        text_.expect(":");
        set.set_version(readInteger(text_));
    }

    wire::ValueInfo readValue() {
        wire::ValueInfo value;
        if (isAtType(text_)) {
            readType(text_, *value.mutable_type());
        }
        value.set_name(readName(text_));
        if (value.name().empty() && !value.has_type() && !text_.isAt(",") && !text_.isAt(")")) {
            text_.fail("a name");
        }
        return value;
    }

    /// Returns whether the value has any.
    bool readInitializer(wire::GraphRecord& graph, const wire::ValueInfo& value) {
        if (!text_.takeIf("=")) {
            return false;
        }
        wire::TensorRecord& tensor = *graph.add_initializer();
        tensor.set_name(value.name());
        readElements(text_, value.type(), tensor);
        return true;
    }

    void readGraph(wire::GraphRecord& graph) {
        const TextCursor::Nesting nesting(text_);
        graph.set_name(readName(text_));
        readList(text_, "(", ")", [&] { readInitializer(graph, *graph.add_input() = readValue()); });
        text_.expect("=>");
        readList(text_, "(", ")", [&] { *graph.add_output() = readValue(); });
        readList(text_, "<", ">", [&] {
            if (const wire::ValueInfo value = readValue(); !readInitializer(graph, value)) {
                *graph.add_value_info() = value;
            }
        });
        readNodes(*graph.mutable_node());
    }

    void readFunction(wire::FunctionRecord& function) {
        readHeader(function);
        function.set_name(readName(text_));
        readList(text_, "<", ">", [&] {
            const std::string name = readName(text_);
            if (text_.isAt(":") || text_.isAt("=")) {
                readAttribute(name, *function.add_attribute_proto());
            } else {
                function.add_attribute(name);
            }
        });
        const auto readEnd = [&] {
            const wire::ValueInfo value = readValue();
            if (value.has_type()) {
                *function.add_value_info() = value;
            }
            return value.name();
        };
        readList(text_, "(", ")", [&] { function.add_input(readEnd()); });
        text_.expect("=>");
        readList(text_, "(", ")", [&] { function.add_output(readEnd()); });
        readList(text_, "<", ">", readEnd);
        readNodes(*function.mutable_node());
    }

    void readNodes(google::protobuf::RepeatedPtrField<wire::NodeRecord>& nodes) {
        text_.expect("{");
        while (!text_.takeIf("}")) {
            checkNodeCount(nodes.size());
            readNode(*nodes.Add());
        }
    }

    void readNode(wire::NodeRecord& node) {
        readList(text_, "[", "]", [&] { node.set_name(readName(text_)); });
        if (!text_.isAt("=")) {
            do {
                node.add_output(readName(text_));
            } while (text_.takeIf(","));
        }
        text_.expect("=");
        const std::string_view type = text_.takeWord(".");
        const std::size_t dot = type.rfind('.');
        node.set_op_type(std::string(type.substr(dot + 1)));
        if (dot != std::string_view::npos) {
            node.set_domain(std::string(type.substr(0, dot)));
        }
        if (text_.takeIf(":")) {
            node.set_overload(readName(text_));
        }
        const auto readAttributes = [&] {
            readList(text_, "<", ">", [&] { readAttribute(readName(text_), *node.add_attribute()); });
        };
        readAttributes();
        if (!readList(text_, "(", ")", [&] { node.add_input(readName(text_)); })) {
            text_.fail("the inputs");
        }
        readAttributes();
    }

    void readAttribute(const std::string& name, wire::AttributeRecord& attribute) {
        attribute.set_name(name);
        Kind::Kind stated = Kind::UNDEFINED;
        if (text_.takeIf(":") && !Kind::Kind_Parse(upperCase(text_.takeWord()), &stated)) {
            text_.fail("the type of an attribute");
        }
        text_.expect("=");
        attribute.set_type(stated);
        if (text_.takeIf("@")) {
            attribute.set_ref_attr_name(readName(text_));
        } else if (!readList(text_, "[", "]", [&] { appendItem(attribute, readSingle(attribute.type())); })) {
            attribute.MergeFrom(readSingle(stated));
        }
    }

    wire::AttributeRecord readSingle(Kind::Kind stated) {
        wire::AttributeRecord single;
        const std::string_view word = text_.peekWord(".+-");
        const bool isWhole = parseNumber<std::int64_t>(word) && stated != Kind::FLOAT && stated != Kind::FLOATS;
        if (isAtType(text_)) {
            readTensorOrType(single);
        } else if (isWhole) {
            single.set_type(Kind::INT);
            single.set_i(readInteger(text_));
        } else if (parseNumber<double>(word)) {
            single.set_type(Kind::FLOAT);
            single.set_f(static_cast<float>(readReal(text_)));
        } else {
            readTextOrGraph(single);
        }
        return single;
    }

    void readTextOrGraph(wire::AttributeRecord& single) {
        const std::size_t start = text_.position();
        single.set_s(readName(text_));
        single.set_type(text_.isAt("(") ? Kind::GRAPH : Kind::STRING);
        if (single.type() == Kind::GRAPH) {
            single.clear_s();
            text_.moveTo(start);
            readGraph(*single.mutable_g());
        }
    }

    void readTensorOrType(wire::AttributeRecord& single) {
        wire::TypeRecord type;
        readType(text_, type);
        if (text_.isAt(",") || text_.isAt(">") || text_.isAt("]")) {
            single.set_type(Kind::TYPE_PROTO);
            *single.mutable_tp() = type;
            return;
        }
        single.set_type(Kind::TENSOR);
        single.mutable_t()->set_name(readName(text_));
        text_.takeIf("=");
        readElements(text_, type, *single.mutable_t());
    }

    void appendItem(wire::AttributeRecord& list, const wire::AttributeRecord& item) const {
        if (item.type() == Kind::FLOAT && !list.ints().empty()) {
            text_.fail("only integers in this list");
        }
        switch (item.type()) {
            case Kind::INT:
                list.add_ints(item.i());
                list.set_type(Kind::INTS);
                break;
            case Kind::FLOAT:
                list.add_floats(item.f());
                list.set_type(Kind::FLOATS);
                break;
            case Kind::STRING:
                list.add_strings(item.s());
                list.set_type(Kind::STRINGS);
                break;
            case Kind::TENSOR:
                *list.add_tensors() = item.t();
                list.set_type(Kind::TENSORS);
                break;
            case Kind::GRAPH:
                *list.add_graphs() = item.g();
                list.set_type(Kind::GRAPHS);
                break;
            default: *list.add_type_protos() = item.tp(); list.set_type(Kind::TYPE_PROTOS);
        }
    }

    TextCursor text_;
};

}  // namespace

void parseOnnxText(std::string_view text, wire::ModelRecord& model) {
    TextModelParser(text).readModel(model);
}

}  // namespace netloupe::onnx
