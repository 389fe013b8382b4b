#include "formats/onnx/attributes.h"

#include <algorithm>

#include "core/model/overloaded.h"
#include "core/text/plain_text.h"
#include "formats/onnx/types.h"

namespace netloupe::onnx {
namespace {

using wire::AttributeRecord;

/// IR 1 stores no kind, so the field that is present decides.
AttributeRecord::Kind attributeKindOf(const AttributeRecord& record) {
    if (record.type() != AttributeRecord::UNDEFINED) {
        return record.type();
    }
    const std::initializer_list<std::pair<bool, AttributeRecord::Kind>> present{
        {record.has_f(), AttributeRecord::FLOAT},
        {record.has_i(), AttributeRecord::INT},
        {record.has_s(), AttributeRecord::STRING},
        {record.has_t(), AttributeRecord::TENSOR},
        {record.has_g(), AttributeRecord::GRAPH},
        {record.has_sparse_tensor(), AttributeRecord::SPARSE_TENSOR},
        {record.has_tp(), AttributeRecord::TYPE_PROTO},
        {!record.floats().empty(), AttributeRecord::FLOATS},
        {!record.ints().empty(), AttributeRecord::INTS},
        {!record.strings().empty(), AttributeRecord::STRINGS},
        {!record.tensors().empty(), AttributeRecord::TENSORS},
        {!record.graphs().empty(), AttributeRecord::GRAPHS},
        {!record.sparse_tensors().empty(), AttributeRecord::SPARSE_TENSORS},
        {!record.type_protos().empty(), AttributeRecord::TYPE_PROTOS},
    };
    const auto* found = std::ranges::find_if(present, [](const auto& entry) { return entry.first; });
    return found == present.end() ? AttributeRecord::UNDEFINED : found->second;
}

template <class Records, class Convert>
AttributeValue listOf(const Records& records, Convert convert) {
    AttributeList list;
    list.reserve(records.size());
    for (const auto& record : records) {
        list.push_back({convert(record)});
    }
    return {std::move(list)};
}

}  // namespace

Attributes metadataOf(const KeyValues& entries) {
    Attributes metadata;
    metadata.reserve(entries.size());
    for (const wire::KeyValue& entry : entries) {
        metadata.push_back({entry.key(), {entry.value()}});
    }
    return metadata;
}

bool holdsGraphs(const AttributeRecord& record) {
    const AttributeRecord::Kind kind = attributeKindOf(record);
    return kind == AttributeRecord::GRAPH || kind == AttributeRecord::GRAPHS;
}

Attribute readAttribute(const AttributeRecord& record, TensorConverter& tensors, const Place& place,
                        const std::function<GraphId(const wire::GraphRecord&)>& readSubgraph) {
    const auto tensor = [&](const auto& stored) { return tensors.convert(stored, place); };
    const auto type = [](const wire::TypeRecord& stored) { return TypeName{typeText(valueTypeOf(stored))}; };
    const auto value = [&]() -> AttributeValue {
        if (!record.ref_attr_name().empty()) {
            return {AttributeReference{record.ref_attr_name()}};
        }
        switch (attributeKindOf(record)) {
            case AttributeRecord::FLOAT: return {record.f()};
            case AttributeRecord::INT: return {record.i()};
            case AttributeRecord::STRING: return {record.s()};
            case AttributeRecord::TENSOR: return {tensor(record.t())};
            case AttributeRecord::SPARSE_TENSOR: return {tensor(record.sparse_tensor())};
            case AttributeRecord::GRAPH: return {readSubgraph(record.g())};
            case AttributeRecord::TYPE_PROTO: return {type(record.tp())};
            case AttributeRecord::FLOATS: return {std::vector<float>(record.floats().begin(), record.floats().end())};
            case AttributeRecord::INTS: return {std::vector<std::int64_t>(record.ints().begin(), record.ints().end())};
            case AttributeRecord::STRINGS: return listOf(record.strings(), std::identity());
            case AttributeRecord::TENSORS: return listOf(record.tensors(), tensor);
            case AttributeRecord::SPARSE_TENSORS: return listOf(record.sparse_tensors(), tensor);
            case AttributeRecord::GRAPHS: return listOf(record.graphs(), readSubgraph);
            case AttributeRecord::TYPE_PROTOS: return listOf(record.type_protos(), type);
            case AttributeRecord::UNDEFINED: break;
        }
        return {};
    };
    return {record.name(), value()};
}

void markDefaults(Node& node) {
    if (node.op->info == nullptr) {
        return;
    }
    for (Attribute& attribute : node.attributes) {
        const auto declared = std::ranges::find(node.op->info->attributes, attribute.name, &AttributeInfo::name);
        if (declared == node.op->info->attributes.end() || declared->defaultText.empty()) {
            continue;
        }
        const std::string_view text = declared->defaultText;
        attribute.isDefault = std::visit(
            Overloaded{[&](std::int64_t number) { return parseNumber<std::int64_t>(text) == number; },
                       [&](float number) { return parseNumber<float>(text) == number; },
                       [&](const std::string& stored) { return stored == text; }, [](const auto&) { return false; }},
            attribute.value.content);
    }
}

}  // namespace netloupe::onnx
