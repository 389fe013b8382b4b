#include "formats/onnx/extraction.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/onnx/graph_reader.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/records.h"
#include "formats/onnx/renaming.h"
#include "formats/onnx/types.h"

namespace netloupe::onnx {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// Calls `visit` for a message and all within it, each with its twin in an unchanged copy.
void walkWithCopy(const Message& source, Message& copy, const std::function<void(const Message&, Message&)>& visit) {
    const google::protobuf::Reflection& access = *source.GetReflection();
    std::vector<const FieldDescriptor*> fields;
    access.ListFields(source, &fields);
    for (const FieldDescriptor* field : fields) {
        if (field->message_type() != nullptr && !field->is_repeated()) {
            walkWithCopy(access.GetMessage(source, field), *access.MutableMessage(&copy, field), visit);
        }
        for (int i = 0; field->message_type() != nullptr && field->is_repeated() && i < access.FieldSize(source, field);
             ++i) {
            walkWithCopy(access.GetRepeatedMessage(source, field, i), *access.MutableRepeatedMessage(&copy, field, i),
                         visit);
        }
    }
    visit(source, copy);
}

class Extractor {
public:
    Extractor(const Model& model, const Shapes& shapes, const Part& part, const Progress& progress)
        : model_(model),
          shapes_(shapes),
          part_(part),
          graph_(model[part.graph]),
          progress_(progress),
          skipped_(parseRecord(Probe(model.file), source_, Lists::ForCopying, progress)),
          tensors_(*model.file.source(), skipped_, problems_) {}

    Extract run(const std::string& sideFileName, std::uint64_t inlineLimit) && {
        written_.set_ir_version(source_.ir_version());
        written_.set_producer_name("netloupe");
        written_.set_doc_string("A part of " + printable(model_.fileName));
        *written_.mutable_opset_import() = source_.opset_import();
        *written_.mutable_configuration() = source_.configuration();
        *written_.mutable_metadata_props() = source_.metadata_props();
        written_.mutable_unknown_fields()->MergeFrom(source_.unknown_fields());
        writeGraph(*written_.mutable_graph());
        writeNotes(*written_.mutable_graph());
        std::map<std::string, std::string> newNames;
        std::ranges::for_each(part_.newNames,
                              [&](const auto& change) { newNames[graph_[change.first].name] = change.second; });
        renameValues(*written_.mutable_graph(), newNames);
        for (bool grew = true; grew;) {
            grew = false;
            for (const wire::FunctionRecord& function : source_.functions()) {
                const FunctionKey key{plainDomain(function.domain()), function.name(), function.overload()};
                if (called_.contains(key) && copiedFunctions_.insert(key).second) {
                    copy(function, *written_.add_functions());
                    grew = true;
                }
            }
        }
        placePayloads(sideFileName, inlineLimit);
        if (written_.ByteSizeLong() >= INT32_MAX || !written_.SerializeToString(&result_.bytes)) {
            throw Error("the part is too large for an ONNX file");
        }
        return std::move(result_);
    }

private:
    const wire::GraphRecord& recordOf(GraphId id) const {
        if (id == mainGraph) {
            return source_.graph();
        }
        if (const std::optional<Place>& holder = model_[id].parent; holder && holder->node != noNode) {
            const Attributes& attributes = model_[holder->graph][holder->node].attributes;
            for (int i = 0; i < std::ssize(attributes); ++i) {
                if (const auto* body = attributes[i].value.as<GraphId>(); body != nullptr && *body == id) {
                    return recordOf(holder->graph).node(static_cast<int>(holder->node)).attribute(i).g();
                }
            }
        }
        throw Error("only the main graph and its subgraphs can be extracted from, not functions or training graphs");
    }

    void copy(const Message& record, Message& target) {
        progress_.throwIfCancelled();
        target.CopyFrom(record);
        walkWithCopy(record, target, [&](const Message& source, Message& twin) {
            if (const auto* node = dynamic_cast<const wire::NodeRecord*>(&source)) {
                called_.emplace(plainDomain(node->domain()), node->op_type(), node->overload());
            } else if (const auto* tensor = dynamic_cast<const wire::TensorRecord*>(&source)) {
                collectPayload(*tensor, static_cast<wire::TensorRecord&>(twin));
            }
        });
    }

    void collectPayload(const wire::TensorRecord& record, wire::TensorRecord& twin) {
        if (record.data_location() == wire::TensorRecord::EXTERNAL) {
            payloads_.emplace_back(&twin, tensors_.externalBytes(record));
            twin.clear_data_location();
            twin.clear_external_data();
            return;
        }
        for (const FieldDescriptor* field : payloadFields()) {
            const ByteRange* bytes = skipped_.find(record, field->number());
            if (bytes != nullptr && field->number() == wire::TensorRecord::kRawDataFieldNumber) {
                payloads_.emplace_back(&twin, *bytes);
            } else if (bytes != nullptr) {
                // Packed numbers are written out just as they were read.
                twin.mutable_unknown_fields()->AddLengthDelimited(field->number(), bytes->readAll());
            }
        }
    }

    void placePayloads(const std::string& sideFileName, std::uint64_t inlineLimit) {
        constexpr std::uint64_t smallestOutside = 1024;
        std::uint64_t total = 0;
        std::ranges::for_each(payloads_, [&](const auto& payload) { total += payload.second.size(); });
        std::uint64_t offset = 0;
        for (const auto& [tensor, bytes] : payloads_) {
            progress_.throwIfCancelled();
            if (total <= inlineLimit || bytes.size() < smallestOutside) {
                tensor->set_raw_data(bytes.readAll());
                continue;
            }
            // Runtimes map such data, which must start at a page or, on Windows, at a multiple of 64 KiB.
            const std::uint64_t alignment = bytes.size() >= 1U << 20U ? 1U << 16U : 1U << 12U;
            if (const std::uint64_t gap = (alignment - offset % alignment) % alignment; gap > 0) {
                result_.sideData.push_back(ByteRange::holding(std::string(gap, '\0')));
                offset += gap;
            }
            tensor->set_data_location(wire::TensorRecord::EXTERNAL);
            for (const auto& [key, text] : {std::pair("location", sideFileName),
                                            {"offset", std::to_string(offset)},
                                            {"length", std::to_string(bytes.size())}}) {
                wire::KeyValue& entry = *tensor->add_external_data();
                entry.set_key(key);
                entry.set_value(text);
            }
            result_.sideData.push_back(bytes);
            offset += bytes.size();
        }
    }

    void writeConstant(wire::GraphRecord& target, ValueId id) {
        const Place place = graph_[id].details->outer.value_or(Place::of(part_.graph, id));
        const Value& value = model_[place.graph][place.value];
        const wire::GraphRecord& owner = recordOf(place.graph);
        if (value.producer != noNode) {
            copy(owner.node(static_cast<int>(value.producer)), *target.add_node());
            return;
        }
        auto [byName, isNew] = initializers_.try_emplace(&owner);
        for (int i = 0; isNew && i < owner.initializer_size(); ++i) {
            byName->second[owner.initializer(i).name()] = &owner.initializer(i);
        }
        for (int i = 0; isNew && i < owner.sparse_initializer_size(); ++i) {
            byName->second[owner.sparse_initializer(i).values().name()] = &owner.sparse_initializer(i);
        }
        const Message& stored = *byName->second.at(value.name);
        copy(stored, dynamic_cast<const wire::TensorRecord*>(&stored) != nullptr
                         ? static_cast<Message&>(*target.add_initializer())
                         : *target.add_sparse_initializer());
        // Before IR 4, every weight is also an input.
        if (source_.ir_version() < 4) {
            describe(*target.add_input(), id);
        }
    }

    void describe(wire::ValueInfo& target, ValueId id) {
        const Value& value = graph_[id];
        const ValueType& type = shapes_.typeOf(value);
        target.set_name(value.name);
        const wire::GraphRecord& record = recordOf(value.details->outer ? value.details->outer->graph : part_.graph);
        for (const auto* infos : {&record.input(), &record.output(), &record.value_info()}) {
            const auto found = std::ranges::find(*infos, value.name, &wire::ValueInfo::name);
            if (found == infos->end()) {
                continue;
            }
            target = *found;
            const bool isAsStored = type == *value.type && type.shape && !type.dtype.name().empty();
            if (found->has_type() && (isAsStored || !type.composite.empty())) {
                return;
            }
        }
        target.clear_type();
        if (!writeValueType(type, *target.mutable_type())) {
            result_.warnings.push_back(fmt::format("the {} of '{}' is not known, so checkers will object to the part",
                                                   type.dtype.name().empty() ? "type" : "rank",
                                                   shortened(value.name, 80)));
        }
    }

    void writeGraph(wire::GraphRecord& target) {
        const wire::GraphRecord& record = recordOf(part_.graph);
        target.set_name(record.name().empty() ? "part" : record.name());
        std::set<std::string_view> given;
        for (const ValueId input : part_.inputs) {
            describe(*target.add_input(), input);
            given.insert(graph_[input].name);
        }
        std::ranges::for_each(part_.constants, [&](ValueId constant) { writeConstant(target, constant); });
        for (const NodeId node : part_.nodes) {
            wire::NodeRecord& twin = *target.add_node();
            copy(record.node(static_cast<int>(node)), twin);
            // One result of a node can be given from outside while another is needed.
            for (std::string& output : *twin.mutable_output()) {
                output += given.contains(output) ? " (unused)" : "";
            }
        }
        std::ranges::for_each(part_.outputs, [&](ValueId output) { describe(*target.add_output(), output); });
    }

    /// What the graph says of itself and of the part's values.
    void writeNotes(wire::GraphRecord& target) {
        const wire::GraphRecord& record = recordOf(part_.graph);
        if (record.has_doc_string()) {
            target.set_doc_string(record.doc_string());
        }
        *target.mutable_metadata_props() = record.metadata_props();
        target.mutable_unknown_fields()->MergeFrom(record.unknown_fields());
        std::set<std::string> inner;
        std::ranges::for_each(target.node(),
                              [&](const auto& node) { inner.insert(node.output().begin(), node.output().end()); });
        std::ranges::for_each(target.initializer(), [&](const auto& stored) { inner.insert(stored.name()); });
        std::set<std::string> all = inner;
        std::ranges::for_each(target.input(), [&](const auto& input) { all.insert(input.name()); });
        std::ranges::for_each(target.output(), [&](const auto& output) { inner.erase(output.name()); });
        for (const wire::ValueInfo& info : record.value_info()) {
            // Sizes that the user gives can outdate the stored shapes.
            if (inner.contains(info.name()) && shapes_.sizes == InputSizes()) {
                *target.add_value_info() = info;
            }
        }
        for (const auto& note : record.quantization_annotation()) {
            const auto isPresent = [&](const wire::KeyValue& entry) { return all.contains(entry.value()); };
            if (all.contains(note.tensor_name()) &&
                std::ranges::all_of(note.quant_parameter_tensor_names(), isPresent)) {
                *target.add_quantization_annotation() = note;
            }
        }
    }

    const Model& model_;
    const Shapes& shapes_;
    const Part& part_;
    const Graph& graph_;
    const Progress& progress_;
    wire::ModelRecord source_;
    wire::ModelRecord written_;
    SkippedPayloads skipped_;
    std::vector<Warning> problems_;
    TensorConverter tensors_;
    std::map<const wire::GraphRecord*, std::map<std::string_view, const Message*>> initializers_;
    std::set<FunctionKey> called_;
    std::set<FunctionKey> copiedFunctions_;
    std::vector<std::pair<wire::TensorRecord*, ByteRange>> payloads_;
    Extract result_;
};

}  // namespace

Extract extractPart(const Model& model, const Shapes& shapes, const Part& part, const std::string& sideFileName,
                    const Progress& progress, std::uint64_t inlineLimit) {
    const google::protobuf::LogSilencer silence;
    return Extractor(model, shapes, part, progress).run(sideFileName, inlineLimit);
}

}  // namespace netloupe::onnx
