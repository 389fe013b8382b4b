#include "formats/ort/translation.h"

#include <algorithm>

#include "formats/onnx/onnx_wire.pb.h"

namespace netloupe::ort {
namespace {

namespace wire = onnx::wire;

class Translator {
public:
    explicit Translator(const Progress& progress) : progress_(progress) {}

    const SkippedPayloads& payloads() const { return payloads_; }

    void translate(const FlatTable& table, wire::ModelRecord& model) {
        model.set_ir_version(table.integer("ir_version"));
        model.set_producer_name(table.text("producer_name"));
        model.set_producer_version(table.text("producer_version"));
        model.set_domain(table.text("domain"));
        // The runtime writes this number for a model without a version.
        model.set_model_version(table.integer("model_version") == INT64_MAX ? 0 : table.integer("model_version"));
        model.set_doc_string(table.text("doc_string"));
        translateAll(table.vector("opset_import"), *model.mutable_opset_import());
        translateAll(table.vector("metadata_props"), *model.mutable_metadata_props());
        translate(table.table("graph"), *model.mutable_graph());
        model.mutable_graph()->set_doc_string(table.text("graph_doc_string"));
    }

private:
    template <class Record>
    void translateAll(const FlatVector& tables, google::protobuf::RepeatedPtrField<Record>& records) {
        for (const FlatTable& table : tables.tables()) {
            progress_.throwIfCancelled();
            table.spend(sizeof(Record));
            translate(table, *records.Add());
        }
    }

    template <class Item, class Field>
    static void addAll(const std::vector<Item>& items, Field* field) {
        std::ranges::for_each(items, [&](const Item& item) { *field->Add() = item; });
    }

    void descend(const FlatTable& table) {
        constexpr int deepest = 100;
        if (++depth_ > deepest) {
            throw FormatError(table.offset(), "graphs or types are nested more than 100 deep");
        }
    }

    static void translate(const FlatTable& table, wire::OperatorSetRecord& set) {
        set.set_domain(table.text("domain"));
        set.set_version(table.integer("version"));
    }

    static void translate(const FlatTable& table, wire::KeyValue& entry) {
        entry.set_key(table.text("key"));
        entry.set_value(table.text("value"));
    }

    void translate(const FlatTable& table, wire::GraphRecord& graph) {
        descend(table);
        translateAll(table.vector("initializers"), *graph.mutable_initializer());
        translateAll(table.vector("sparse_initializers"), *graph.mutable_sparse_initializer());
        translateAll(table.vector("node_args"), *graph.mutable_value_info());
        translateAll(table.vector("nodes"), *graph.mutable_node());
        std::ranges::for_each(table.vector("inputs").texts(),
                              [&](const std::string& name) { graph.add_input()->set_name(name); });
        std::ranges::for_each(table.vector("outputs").texts(),
                              [&](const std::string& name) { graph.add_output()->set_name(name); });
        --depth_;
    }

    void translate(const FlatTable& table, wire::NodeRecord& node) {
        node.set_name(table.text("name"));
        node.set_doc_string(table.text("doc_string"));
        node.set_domain(table.text("domain"));
        node.set_op_type(table.text("op_type"));
        addAll(table.vector("inputs").texts(), node.mutable_input());
        addAll(table.vector("outputs").texts(), node.mutable_output());
        translateAll(table.vector("attributes"), *node.mutable_attribute());
        const auto addMetadata = [&](const char* key, const std::string& value) {
            wire::KeyValue& entry = *node.add_metadata_props();
            entry.set_key(key);
            entry.set_value(value);
        };
        if (const std::string provider = table.text("execution_provider_type"); !provider.empty()) {
            addMetadata("execution_provider", provider);
        }
        for (const char* field : {"since_version", "type"}) {
            if (table.flag(field)) {
                addMetadata(field, std::to_string(table.integer(field)));
            }
        }
    }

    void translate(const FlatTable& table, wire::AttributeRecord& attribute) {
        using Record = wire::AttributeRecord;
        attribute.set_name(table.text("name"));
        attribute.set_doc_string(table.text("doc_string"));
        const auto kind = static_cast<int>(table.integer("type"));
        switch (kind) {
            case Record::FLOAT: attribute.set_f(static_cast<float>(table.real("f"))); break;
            case Record::INT: attribute.set_i(table.integer("i")); break;
            case Record::STRING: attribute.set_s(table.text("s")); break;
            case Record::TENSOR: translate(table.table("t"), *attribute.mutable_t()); break;
            case Record::GRAPH: translate(table.table("g"), *attribute.mutable_g()); break;
            case Record::FLOATS: addAll(table.vector("floats").floats(), attribute.mutable_floats()); break;
            case Record::INTS: addAll(table.vector("ints").integers(), attribute.mutable_ints()); break;
            case Record::STRINGS: addAll(table.vector("strings").texts(), attribute.mutable_strings()); break;
            case Record::TENSORS: translateAll(table.vector("tensors"), *attribute.mutable_tensors()); break;
            case Record::GRAPHS: translateAll(table.vector("graphs"), *attribute.mutable_graphs()); break;
            default: return;
        }
        attribute.set_type(static_cast<decltype(attribute.type())>(kind));
    }

    void translate(const FlatTable& table, wire::TensorRecord& tensor) {
        tensor.set_name(table.text("name"));
        tensor.set_doc_string(table.text("doc_string"));
        tensor.set_data_type(static_cast<int>(table.integer("data_type")));
        addAll(table.vector("dims").integers(), tensor.mutable_dims());
        addAll(table.vector("string_data").texts(), tensor.mutable_string_data());
        if (table.integer("external_data_offset") >= 0) {
            tensor.set_data_location(wire::TensorRecord::EXTERNAL);
        } else if (const FlatVector raw = table.vector("raw_data"); !raw.empty()) {
            payloads_.ranges[{&tensor, wire::TensorRecord::kRawDataFieldNumber}] = raw.bytes();
        }
    }

    void translate(const FlatTable& table, wire::SparseTensorRecord& tensor) {
        translate(table.table("values"), *tensor.mutable_values());
        translate(table.table("indices"), *tensor.mutable_indices());
        addAll(table.vector("dims").integers(), tensor.mutable_dims());
    }

    void translate(const FlatTable& table, wire::ValueInfo& info) {
        info.set_name(table.text("name"));
        info.set_doc_string(table.text("doc_string"));
        translate(table.table("type"), *info.mutable_type());
    }

    void translate(const FlatTable& table, wire::TypeRecord& type) {
        descend(table);
        type.set_denotation(table.text("denotation"));
        if (const FlatTable kind = table.table("value"); kind.is("SequenceType")) {
            translate(kind.table("elem_type"), *type.mutable_sequence_type()->mutable_elem_type());
        } else if (kind.is("MapType")) {
            type.mutable_map_type()->set_key_type(static_cast<int>(kind.integer("key_type")));
            translate(kind.table("value_type"), *type.mutable_map_type()->mutable_value_type());
        } else if (kind) {
            type.mutable_tensor_type()->set_elem_type(static_cast<int>(kind.integer("elem_type")));
            if (kind.has("shape")) {
                translateAll(kind.table("shape").vector("dim"),
                             *type.mutable_tensor_type()->mutable_shape()->mutable_dim());
            }
        }
        --depth_;
    }

    static void translate(const FlatTable& table, wire::TypeRecord::Axis& axis) {
        axis.set_denotation(table.text("denotation"));
        if (const FlatTable size = table.table("value"); size.memberName("dim_type") == "VALUE") {
            axis.set_dim_value(size.integer("dim_value"));
        } else if (size.memberName("dim_type") == "PARAM") {
            axis.set_dim_param(size.text("dim_param"));
        }
    }

    const Progress& progress_;
    SkippedPayloads payloads_;
    int depth_ = 0;
};

}  // namespace

SkippedPayloads translateModel(const FlatTable& table, wire::ModelRecord& record, const Progress& progress) {
    Translator translator(progress);
    translator.translate(table, record);
    return translator.payloads();
}

}  // namespace netloupe::ort
