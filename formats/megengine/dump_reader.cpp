#include "formats/megengine/dump_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "formats/building/data_problems.h"
#include "formats/building/graph_builder.h"
#include "formats/building/scope_path.h"
#include "formats/megengine/dump_metadata.h"
#include "formats/megengine/operators.h"
#include "formats/megengine/tensors.h"
#include "resources/embedded.h"

namespace netloupe::megengine {
namespace {

std::string releaseText(std::int64_t number) {
    // A development build has the minor number 9999, which spills into the major one.
    const bool development = number / 100 % 1000 == 999 && number >= 1'000'000;
    const std::int64_t major = number / 100'000 - (development ? 9 : 0);
    // Before 1.7 the number is that of the inner library.
    return fmt::format("{} {}.{}.{}", major >= 8 ? "MegBrain" : "MegEngine", major,
                       development ? 9999 : number / 100 % 1000, number % 100);
}

/// Names such as "blocks.0.conv.Convolution" hold their modules, in which a number belongs to the name before it.
std::string scopeOf(std::string_view name) {
    return name.find_first_of("()[]{}") == std::string_view::npos ? scopeAroundDottedName(name) : "";
}

class DumpReader {
public:
    /// `data` is version 1's area of tensors.
    DumpReader(Model& model, const FlatTable& root, std::optional<ByteRange> data, bool hasOldHeader)
        : model_(model),
          id_(idAt<GraphId>(model.graphs.size())),
          graph_(model.graphs.emplace_back()),
          root_(root),
          data_(std::move(data)),
          release_(root.integer(data_ ? "mgb_version" : "mge_version")),
          isFromBefore17_(hasOldHeader && release_ >= 800'000 && release_ != 1'099'900) {}

    void read(const Progress& progress) {
        const FlatVector operators = root_.vector("oprs");
        for (std::size_t index = 0; index < operators.size(); ++index) {
            progress.report(static_cast<double>(index) / static_cast<double>(operators.size()));
            readOperator(operators.table(index));
        }
        readOutputs();
        if (id_ == mainGraph) {
            model_.producer = releaseText(release_);
        }
        (id_ == mainGraph ? model_.metadata : graph_.metadata) = metadataOfDump(root_);
    }

private:
    ValueId valueNumbered(std::int64_t number, const FlatTable& user) {
        if (const std::optional<ValueId> known = builder_.find(number)) {
            return *known;
        }
        if (!data_) {
            throw FormatError(user.offset(), fmt::format("value {} is used before it is computed", number));
        }
        // The mistake may be ours, so the graph is still shown.
        isMiscounted_ = true;
        return graph_.add(Value{.name = fmt::format("unknown value {}", number)});
    }

    void readOperator(const FlatTable& op) {
        const Place place = Place::of(id_, idAt<NodeId>(graph_.nodes.size()));
        Node node{.name = op.text("name"), .op = Operator{.type = typeOf(op)}};
        node.scope = scopeOf(node.name);
        if (node.op->type.empty()) {
            problems_.unknownOperator(node, op.integer("type_id"), place);
        }
        for (const std::int64_t number : op.vector("inputs").integers()) {
            node.inputs.push_back(valueNumbered(number, op));
        }
        const std::size_t count =
            data_ ? outputCountOf(op, node.op->type, isFromBefore17_) : op.vector("outputs").size();
        op.spend(unsharedNodeSize + count * unsharedValueSize);
        for (std::size_t i = 0; i < count; ++i) {
            const ValueId output = graph_.add(describeOutput(op, i, count));
            builder_.bind(nextNumber_++, output);
            node.outputs.push_back(output);
        }
        problems_.readParameters(node, place, [&] { describeOperator(node, op); });
        readTensors(node, op);
        builder_.add(std::move(node));
    }

    Value describeOutput(const FlatTable& op, std::size_t position, std::size_t count) const {
        Value value;
        if (count == 1) {
            applyType(value, op.table("output_dtype"));
        }
        if (data_) {
            value.name = op.vector("output_name").empty() ? "" : op.vector("output_name").text(position);
        } else if (const FlatVector described = root_.vector("middle_tensors"); nextNumber_ < std::ssize(described)) {
            const FlatTable table = described.table(nextNumber_);
            value.name = table.text("name");
            applyType(value, table.table("dtype"));
            addPlacement(value, table);
            if (!table.vector("shape").empty()) {
                value.type.edit().shape = shapeOf(table.vector("shape").integers());
            }
        }
        if (value.name.empty() && op.has("name")) {
            value.name = count == 1 ? op.text("name") : fmt::format("{}:{}", op.text("name"), position);
        }
        return value;
    }

    /// In version 1 the tensors lie back to back, in the order of the operators.
    ByteRange bytesOf(const FlatTable& tensor) {
        if (!data_) {
            return tensor.vector("data").bytes();
        }
        const ByteRange bytes = data_->slice(dataUsed_, tensor.integer("data_size"), "a tensor");
        dataUsed_ += bytes.size();
        return bytes.from(tensor.integer("offset"), "a tensor");
    }

    void readTensors(Node& node, const FlatTable& op) {
        const std::vector<FlatTable> tables = op.vector("tensors").tables();
        const bool isInput = node.op->type == "Host2DeviceCopy";
        for (std::size_t i = 0; i < tables.size(); ++i) {
            const ByteRange bytes = bytesOf(tables[i]);
            const auto tensor = std::make_shared<const Tensor>(readTensor(tables[i], bytes));
            if (i >= node.outputs.size() || !node.inputs.empty() || (isInput && !bytes.empty())) {
                node.attributes.push_back({isInput ? "default value" : fmt::format("tensor {}", i), {tensor}});
            }
            if (i >= node.outputs.size() || !node.inputs.empty()) {
                continue;
            }
            Value& value = graph_[node.outputs[i]];
            value.name = tensor->name.empty() ? value.name : tensor->name;
            applyType(value, tables[i].table("dtype"));
            addPlacement(value, tables[i]);
            if (isInput) {
                value.type.edit().shape = tables[i].vector("shape").empty() ? std::nullopt : tensor->type().shape;
                graph_.inputs.push_back(node.outputs[i]);
            } else {
                value.setTensor(tensor);
                problems_.check(value, Place::of(id_, node.outputs[i]));
            }
        }
    }

    void readOutputs() {
        std::unordered_map<std::int64_t, ValueId> byOriginalId;
        for (const FlatTable& output : root_.vector("output_vars_idx").tables()) {
            graph_.outputs.push_back(valueNumbered(output.integer("compact_id"), output));
            byOriginalId[output.integer("original_id")] = graph_.outputs.back();
            graph_[graph_.outputs.back()].details.edit().metadata.push_back(
                {"original_id", {output.integer("original_id")}});
        }
        // The last operator is always there for the sake of an output.
        const auto isOutput = [&](ValueId value) {
            return std::ranges::find(graph_.outputs, value) != graph_.outputs.end();
        };
        if (data_ &&
            (isMiscounted_ || (!graph_.nodes.empty() && std::ranges::none_of(graph_.nodes.back().outputs, isOutput)))) {
            model_.warnings.push_back(
                {"uncertain-edges",
                 "some edges are wrong: this format does not store how many outputs an operator has, and here one has "
                 "an unusual count; dump the model with dump_format=\"FBS_V2\"",
                 Place{id_}});
        }
        std::vector<ValueId> aliased;
        for (const FlatTable& alias : data_ ? std::vector<FlatTable>() : root_.vector("output_alias").tables()) {
            if (const auto found = byOriginalId.find(alias.integer("id")); found != byOriginalId.end()) {
                Value& value = graph_[found->second];
                if (const std::string name = alias.text("name"); name != value.name) {
                    value.details.edit().metadata.push_back({"also named", {std::exchange(value.name, name)}});
                }
                aliased.push_back(found->second);
            }
        }
        graph_.outputs = aliased.empty() ? graph_.outputs : aliased;
    }

    Model& model_;
    GraphId id_;
    Graph& graph_;
    FlatTable root_;
    std::optional<ByteRange> data_;
    std::int64_t release_;
    bool isFromBefore17_;
    DataProblems problems_{model_.warnings};
    GraphBuilder builder_{graph_, id_};
    /// Results are numbered in the order in which they are computed.
    std::int64_t nextNumber_ = 0;
    std::uint64_t dataUsed_ = 0;
    bool isMiscounted_ = false;
};

}  // namespace

bool isDump(std::string_view head) {
    return head.size() == 12 &&
           (head.starts_with("MGBS") || head.starts_with("MGBC") || head.ends_with("mgv2") || head.ends_with("mge2"));
}

std::uint64_t readDump(Model& model, const ByteRange& bytes, const Progress& progress) {
    const std::string head = bytes.head(12);
    if (!isDump(head)) {
        throw FormatError(bytes.offset(), "no dump starts here; it may be encrypted");
    }
    PagedBytes paged(bytes);
    std::optional<ByteRange> data;
    std::uint64_t prefix = 0;
    if (head.starts_with("MGB")) {
        const std::uint64_t dataStart = head.starts_with("MGBS") ? 16 : 24;
        data = bytes.slice(dataStart, paged.scalar<std::uint64_t>(dataStart - 8, "the header"), "the tensors");
        prefix = dataStart + data->size();
    }
    const std::uint64_t size = paged.scalar<std::uint32_t>(prefix, "the size of the graph");
    FlatBuffer buffer(bytes.slice(prefix + 4, size, "the graph"));
    if (model.graphs.empty()) {
        model.formatVersion = data ? "dump v1" : "dump v2";
    }
    static const FlatSchema version1(embedded::formatFile("megengine/megengine_v1.bfbs"));
    static const FlatSchema version2(embedded::formatFile("megengine/megengine_v2.bfbs"));
    DumpReader(model, buffer.root((data ? version1 : version2).root()), data, head.starts_with("MGBS")).read(progress);
    return prefix + 4 + size;
}

}  // namespace netloupe::megengine
