#include "formats/onnx/annotations.h"

#include <algorithm>

namespace netloupe::onnx {

namespace {

void addDenotations(const wire::TypeRecord& type, const std::string& prefix, Attributes& metadata) {
    if (!type.denotation().empty()) {
        metadata.push_back({prefix + "denotation", {type.denotation()}});
    }
    const auto& axes = (type.has_tensor_type() ? type.tensor_type() : type.sparse_tensor_type()).shape().dim();
    if (std::any_of(axes.begin(), axes.end(), [](const auto& axis) { return !axis.denotation().empty(); })) {
        AttributeList denotations;
        for (const wire::TypeRecord::Axis& axis : axes) {
            denotations.push_back({axis.denotation()});
        }
        metadata.push_back({prefix + "dimension_denotations", {std::move(denotations)}});
    }
    if (type.has_map_type()) {
        addDenotations(type.map_type().value_type(), prefix + "item_", metadata);
    } else if (type.has_sequence_type() || type.has_optional_type()) {
        const auto& wrapper = type.has_sequence_type() ? type.sequence_type() : type.optional_type();
        addDenotations(wrapper.elem_type(), prefix + "item_", metadata);
    }
}

void addTensorNotes(const wire::TensorRecord& tensor, Attributes& notes) {
    if (!tensor.doc_string().empty()) {
        notes.push_back({"tensor_description", {tensor.doc_string()}});
    }
    std::ranges::move(annotationsOf(tensor), std::back_inserter(notes));
}

Attributes notesOn(const wire::AttributeRecord& attribute) {
    Attributes notes;
    if (!attribute.doc_string().empty()) {
        notes.push_back({"description", {attribute.doc_string()}});
    }
    if (attribute.has_t() || attribute.has_sparse_tensor()) {
        addTensorNotes(attribute.has_t() ? attribute.t() : attribute.sparse_tensor().values(), notes);
    }
    for (const wire::TensorRecord& tensor : attribute.tensors()) {
        addTensorNotes(tensor, notes);
    }
    for (const wire::SparseTensorRecord& tensor : attribute.sparse_tensors()) {
        addTensorNotes(tensor.values(), notes);
    }
    if (attribute.has_tp()) {
        addDenotations(attribute.tp(), "", notes);
    }
    for (const wire::TypeRecord& type : attribute.type_protos()) {
        addDenotations(type, "", notes);
    }
    return notes;
}

}  // namespace

Attributes annotationsOf(const wire::ValueInfo& info) {
    Attributes metadata = metadataOf(info.metadata_props());
    addDenotations(info.type(), "", metadata);
    return metadata;
}

Attributes annotationsOf(const wire::TensorRecord& tensor) {
    Attributes metadata = metadataOf(tensor.metadata_props());
    for (const wire::KeyValue& entry : tensor.external_data()) {
        const bool saysWhere = entry.key() == "location" || entry.key() == "offset" || entry.key() == "length";
        if (!saysWhere) {
            metadata.push_back({"external_" + entry.key(), {entry.value()}});
        }
    }
    return metadata;
}

Attributes annotationsOf(const google::protobuf::RepeatedPtrField<wire::AttributeRecord>& attributes) {
    Attributes metadata;
    for (const wire::AttributeRecord& attribute : attributes) {
        if (Attributes notes = notesOn(attribute); !notes.empty()) {
            metadata.push_back({"attribute " + attribute.name(), {std::move(notes)}});
        }
    }
    return metadata;
}

}  // namespace netloupe::onnx
