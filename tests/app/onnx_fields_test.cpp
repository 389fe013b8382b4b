#include <set>

#include <fmt/format.h>
#include <google/protobuf/text_format.h>

#include "formats/onnx/onnx_wire.pb.h"
#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// It has a record of each kind, in each place that the reader treats differently.
constexpr const char* everyRecord = R"(
    opset_import { version: 20 } metadata_props {} configuration {}
    graph {
        metadata_props {}
        input { name: "x" metadata_props {} type { tensor_type { elem_type: 1 shape { dim {} } } } }
        input { name: "list" type { sequence_type { elem_type { tensor_type { elem_type: 1 shape { dim {} } } } } } }
        input { name: "map" type { map_type { key_type: 7 value_type { opaque_type {} } } } }
        initializer { name: "w" data_type: 1 float_data: 1 metadata_props {} external_data {} }
        initializer { name: "part" data_type: 1 segment {} }
        sparse_initializer { values { name: "sparse" data_type: 1 dims: 0 } }
        node { op_type: "F" input: ["x", "w"] output: "y" metadata_props {}
               attribute { name: "any" }
               attribute { name: "tensor" t { data_type: 1 float_data: 1 metadata_props {} } }
               attribute { name: "type" tp { tensor_type { elem_type: 1 shape { dim {} } } } }
               attribute { name: "body" g {} }
               device_configurations { sharding_spec { index_to_device_group_map {} sharded_dim { simple_sharding {} } } } }
        value_info { name: "y" metadata_props { key: "first" } }
        output { name: "y" metadata_props { key: "second" } }
        quantization_annotation { tensor_name: "w" quant_parameter_tensor_names {} }
    }
    functions { name: "G" opset_import {} metadata_props {} attribute_proto { name: "default" } node {} }
    training_info { initialization {} algorithm {} initialization_binding {} update_binding {} })";

/// These show in another form, which the reader's own tests cover.
bool showsOtherwise(const Message& message, const FieldDescriptor& field) {
    const bool isPayload = field.name().ends_with("_data");
    const bool onlyRefers =
        field.full_name().ends_with("Annotation.tensor_name") || field.full_name().ends_with("ValueInfo.name");
    const auto* attribute = dynamic_cast<const onnx::wire::AttributeRecord*>(&message);
    const bool isSecondValue = attribute != nullptr && field.name() != "name" && field.name() != "doc_string" &&
                               (attribute->has_t() || attribute->has_tp() || attribute->has_g());
    const bool isOfSparseValues = field.name() == "dims" && message.DebugString().find("sparse") != std::string::npos &&
                                  field.containing_type()->name() == "TensorRecord";
    return isPayload || onlyRefers || isSecondValue || isOfSparseValues || field.enum_type() != nullptr;
}

constexpr int mark = 48151;

void setToMark(Message& message, const FieldDescriptor* field) {
    const bool isText = field->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
    const std::string text = fmt::format(fmt::runtime(isText ? "{}: '{}'" : "{}: {}"), field->name(), mark);
    ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(text, &message));
}

class FieldWalk {
public:
    FieldWalk() { EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(everyRecord, &model_)); }

    void run() { visit(model_, ""); }

    std::set<const Descriptor*> visited;
    std::vector<std::string> hidden;

private:
    bool showsMark() {
        const std::string path = folder_.write("fields.onnx", model_.SerializeAsString());
        return runCommand({"info", "--json", "--format", "onnx", path}).out.find(std::to_string(mark)) !=
               std::string::npos;
    }

    void visit(Message& message, const std::string& path) {
        visited.insert(message.GetDescriptor());
        const google::protobuf::Reflection& fields = *message.GetReflection();
        for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
            const FieldDescriptor* field = message.GetDescriptor()->field(i);
            const std::string inner = path + '.' + field->name();
            if (field->message_type() == nullptr) {
                tryField(message, field, inner);
            } else if (field->is_repeated()) {
                for (int item = 0; item < fields.FieldSize(message, field); ++item) {
                    visit(*fields.MutableRepeatedMessage(&message, field, item), inner);
                }
            } else if (fields.HasField(message, field)) {
                visit(*fields.MutableMessage(&message, field), inner);
            }
        }
    }

    void tryField(Message& message, const FieldDescriptor* field, const std::string& path) {
        if (showsOtherwise(message, *field)) {
            return;
        }
        const std::string before = message.SerializeAsString();
        setToMark(message, field);
        if (!showsMark()) {
            hidden.push_back(path);
        }
        ASSERT_TRUE(message.ParseFromString(before));
    }

    onnx::wire::ModelRecord model_;
    TemporaryFolder folder_;
};

void expectVisited(const Descriptor* kind, const std::set<const Descriptor*>& visited) {
    EXPECT_TRUE(visited.contains(kind)) << kind->full_name();
    for (int i = 0; i < kind->nested_type_count(); ++i) {
        expectVisited(kind->nested_type(i), visited);
    }
}

TEST(OnnxFields, EveryFieldOfTheSchemaShowsInTheJson) {
    FieldWalk walk;
    walk.run();
    EXPECT_THAT(walk.hidden, testing::IsEmpty());
    const google::protobuf::FileDescriptor* schema = onnx::wire::ModelRecord::descriptor()->file();
    for (int i = 0; i < schema->message_type_count(); ++i) {
        expectVisited(schema->message_type(i), walk.visited);
    }
}

}  // namespace
}  // namespace netloupe::test
