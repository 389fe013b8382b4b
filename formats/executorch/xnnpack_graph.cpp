#include "formats/executorch/xnnpack_graph.h"

#include <algorithm>
#include <cmath>

#include "core/model/errors.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/stored_data.h"
#include "formats/executorch/data_files.h"
#include "formats/executorch/schema.h"
#include "formats/flat/flat_attributes.h"
#include "formats/operators/describe_node.h"

namespace netloupe::executorch {
namespace {

ElementType elementTypeOf(std::string_view name) {
    static const std::map<std::string_view, ElementType> types{
        {"fp32", ElementType::Float32},  {"pfp32", ElementType::Float32}, {"fp16", ElementType::Float16},
        {"bf16", ElementType::BFloat16}, {"qint8", ElementType::Int8},    {"qcint8", ElementType::Int8},
        {"qdint8", ElementType::Int8},   {"qpint8", ElementType::Int8},   {"quint8", ElementType::UInt8},
        {"qint32", ElementType::Int32},  {"qcint32", ElementType::Int32}, {"int32", ElementType::Int32},
        {"qcint4", ElementType::UInt4},  {"qbint4", ElementType::UInt4}};
    const auto found = types.find(name);
    return found != types.end() ? found->second : ElementType::Unknown;
}

/// Bounds on a result are how an activation is fused.
void addBounds(Node& node, const FlatTable& bounds) {
    const double lowest = bounds.real("output_min");
    const double highest = bounds.real("output_max");
    if (!bounds || (std::isinf(lowest) && std::isinf(highest))) {
        return;
    }
    std::ranges::move(attributesOf(bounds), std::back_inserter(node.attributes));
    if (node.op->type != "XNNClamp") {
        const bool isRelu = lowest == 0 && (std::isinf(highest) || highest == 6);
        const char* relu = highest == 6 ? "Relu6" : "Relu";
        node.op.edit().fusedActivation = isRelu ? relu : "Clip";
    }
}

class PayloadReader {
public:
    PayloadReader(GraphDraft& draft, const FlatTable& root, ByteRange constants, ProgramData& data)
        : draft_(draft), root_(root), constants_(std::move(constants)), data_(data) {}

    void read(const Progress& progress) {
        // The delegate's arguments are in the order of these numbers.
        std::map<std::int64_t, std::int64_t> externalIds;
        for (const FlatTable& record : root_.vector("values").tables()) {
            const FlatTable content = record.table("content");
            const FlatTable tensor = content.is("QuantizedTensor") ? content.table("tensor") : content;
            if (tensor) {
                record.spend(unsharedValueSize + sizeof(Tensor));
                draft_.builder.bind(tensor.integer("id_out"), draft_.graph.add(valueOf(tensor, content)));
                externalIds[tensor.integer("id_out")] = tensor.integer("external_id");
            }
        }
        const auto endsIn = [&](const char* field) {
            std::vector<std::int64_t> ids = root_.vector(field).integers();
            std::ranges::stable_sort(ids, {}, [&](std::int64_t id) { return externalIds[id]; });
            return ids;
        };
        for (const std::int64_t id : endsIn("input_ids")) {
            draft_.graph.inputs.push_back(draft_.builder.declare(id));
        }
        for (const FlatTable& record : root_.vector("nodes").tables()) {
            progress.throwIfCancelled();
            record.spend(unsharedNodeSize);
            draft_.builder.add(nodeOf(record));
        }
        for (const std::int64_t id : endsIn("output_ids")) {
            draft_.graph.outputs.push_back(draft_.builder.declare(id));
        }
    }

private:
    Node nodeOf(const FlatTable& record) {
        Node node{.op = Operator{.type = std::string(record.memberName("operation"))}};
        const FlatTable operation = record.table("operation");
        if (!operation) {
            node.op.edit().type = "operator " + std::to_string(record.tagOf("operation"));
            return node;
        }
        node.op.edit().displayType = node.op->type.substr(std::string_view("XNN").size());
        // A concatenation has five places, and its type says how many count.
        const std::size_t mostInputs = operation.is("Concatenate") ? node.op->type.back() - '0' : SIZE_MAX;
        node.attributes = attributesOf(operation, [&](const FlatVisit& visit) {
            if (!visit.field.name.ends_with("_id")) {
                return visit.field.name == "num_dims";
            }
            const std::int64_t id = operation.integer(visit.field);
            if (visit.field.name.starts_with("output")) {
                node.outputs.push_back(draft_.builder.declare(id));
            } else if (id != UINT32_MAX && node.inputs.size() < mostInputs) {
                node.inputs.push_back(draft_.builder.declare(id));
            }
            return true;
        });
        addBounds(node, record.table("bounds"));
        describeNode(node, operators().find(node.op->type));
        return node;
    }

    Value valueOf(const FlatTable& record, const FlatTable& content) {
        const Tensor empty{.dtype = elementTypeOf(record.memberName("datatype")),
                           .shape = record.vector("dims").integers()};
        Value value{.name = "value " + std::to_string(record.integer("id_out")), .type = empty.type()};
        if (const std::int64_t index = record.integer("constant_buffer_idx"); index > 0) {
            value.setTensor(constantAt(index, empty));
        } else {
            // A size that varies is stored as 0.
            for (Dimension& axis : *value.type.edit().shape) {
                axis.size = axis.size == 0 ? -1 : axis.size;
            }
        }
        if (content.is("QuantizedTensor") && content.table("coding") && !content.table("coding").is("PerToken")) {
            value.details.edit().quantization =
                std::make_shared<const Quantization>(quantizationOf(content.table("coding"), empty));
        }
        return value;
    }

    Quantization quantizationOf(const FlatTable& coding, const Tensor& codes) {
        if (coding.is("PerTensor")) {
            return linearQuantization({static_cast<float>(coding.real("scale"))},
                                      {static_cast<float>(coding.integer("zero_point"))});
        }
        const bool hasGroups = coding.is("PerGroup");
        Tensor scales = coding.vector("scale").tensor();
        if (const std::int64_t index = coding.integer("scale_buffer_idx"); index > 0) {
            scales = *constantAt(index, {.dtype = hasGroups ? ElementType::BFloat16 : ElementType::Float32,
                                         .shape = {coding.integer("num_scales")}});
        }
        Quantization quantization{.axis = coding.integer("channel_dim")};
        if (hasGroups && codes.shape.size() == 2 && codes.shape[0] > 0 && scales.elementCount() % codes.shape[0] == 0) {
            scales.shape = {codes.shape[0], static_cast<std::int64_t>(scales.elementCount()) / codes.shape[0]};
            quantization.axis = 1;
            quantization.block = coding.integer("group_size");
        }
        quantization.scales = std::make_shared<const Tensor>(std::move(scales));
        if (codes.dtype.element == ElementType::UInt4) {
            quantization.zeroPoints = vectorOf(ElementType::UInt8, std::vector<std::uint8_t>{8});
        }
        return quantization;
    }

    ByteRange bytesAt(std::int64_t index, Tensor& tensor) const {
        if (root_.vector("constant_data").empty()) {
            return root_.vector("constant_buffer").table(index).vector("data").bytes();
        }
        const FlatTable entry = root_.vector("constant_data").table(index);
        const std::string key = entry.text("named_key");
        return key.empty() ? constants_.slice(entry.integer("offset"), entry.integer("size"))
                           : data_.bytesNamed(key, tensor);
    }

    TensorPtr constantAt(std::int64_t index, Tensor tensor) const {
        try {
            const ByteRange bytes = bytesAt(index, tensor);
            const bool hasPaddedRows =
                tensor.dtype.element == ElementType::UInt4 && tensor.shape.size() == 2 && tensor.shape[1] % 2 == 1;
            if (hasPaddedRows && checkDecodable(tensor)) {
                tensor.storedBytes = tensor.shape[0] * ((tensor.shape[1] + 1) / 2);
                tensor.setData(plainData(ElementType::UInt4, bytes.slice(0, tensor.storedBytes), tensor.shape[1]));
            } else {
                attachPlainData(
                    tensor,
                    bytes.slice(0, std::min(bytes.size(), packedSize(tensor.dtype.element, tensor.elementCount()))));
            }
        } catch (const Error& error) {
            tensor.setProblem(DataState::Missing, error.what());
        }
        return std::make_shared<const Tensor>(std::move(tensor));
    }

    GraphDraft& draft_;
    FlatTable root_;
    ByteRange constants_;
    ProgramData& data_;
};

}  // namespace

void readXnnpackGraph(GraphDraft& draft, const ByteRange& payload, ProgramData& data, const Progress& progress) {
    ByteRange graph = payload;
    ByteRange constants;
    if (payload.head(8).ends_with("XH00")) {
        graph = payload.slice(numberAt<std::uint32_t>(payload, 10), numberAt<std::uint32_t>(payload, 14), "the graph");
        constants = payload.from(std::min<std::uint64_t>(numberAt<std::uint32_t>(payload, 18), payload.size()));
    }
    if (const std::string head = graph.head(8); !head.ends_with("XN00") && !head.ends_with("XN01")) {
        throw Error("it is in a form that is not known");
    }
    FlatBuffer buffer(graph);
    PayloadReader(draft, buffer.root(xnnpackSchema().root()), constants, data).read(progress);
}

}  // namespace netloupe::executorch
