#include "core/analysis/diff/fingerprints.h"

#include <algorithm>
#include <unordered_map>

#include "core/model/hashing.h"
#include "core/model/ordering.h"
#include "core/model/overloaded.h"
#include "core/tensor/elements.h"

namespace netloupe {
namespace {

using Hashes = Fingerprints::Hashes;

std::uint64_t hashOfText(std::string_view text) {
    return std::hash<std::string_view>()(text);
}

std::uint64_t hashOfShape(const Tensor& tensor) {
    std::uint64_t hash = 1;
    std::ranges::for_each(tensor.shape, [&](std::int64_t size) { hash = mixIn(hash, size); });
    return hash;
}

/// Sums, so that order does not matter.
std::uint64_t hashOfBodies(const Model& model, const Node& node) {
    std::uint64_t hash = 0;
    for (const GraphId body : graphsIn(node.attributes)) {
        std::ranges::for_each(model[body].nodes, [&](const Node& inner) { hash += hashOfText(inner.op->type); });
    }
    return hash;
}

/// Sweeps hashes along the edges of a graph.
class Sweeper {
public:
    Sweeper(const Graph& graph, const std::vector<NodeId>& order, const Hashes& labels)
        : graph_(graph), order_(order), labels_(labels) {}

    Hashes down(Hashes hashes) const {
        Hashes values = labels_;
        for (const NodeId id : order_) {
            const Node& node = graph_[id];
            std::uint64_t& hash = hashes[indexOf(id)];
            std::ranges::for_each(
                node.inputs, [&](ValueId input) { hash = mixIn(hash, input == noValue ? 1 : values[indexOf(input)]); });
            std::ranges::for_each(node.details->implicitInputs,
                                  [&](ValueId input) { hash += mixIn(values[indexOf(input)], 2); });
            for (std::size_t i = 0; i < node.outputs.size(); ++i) {
                if (node.outputs[i] != noValue) {
                    const std::size_t value = indexOf(node.outputs[i]);
                    values[value] = mixIn(hash, node.inputs.empty() ? labels_[value] + i : i);
                }
            }
        }
        return hashes;
    }

    Hashes up(Hashes hashes) const {
        Hashes uses = labels_;
        for (std::size_t step = order_.size(); step-- > 0;) {
            const Node& node = graph_[order_[step]];
            std::uint64_t& hash = hashes[indexOf(order_[step])];
            std::ranges::for_each(node.outputs, [&](ValueId output) {
                hash = mixIn(hash, output == noValue ? 1 : uses[indexOf(output)]);
            });
            std::size_t position = 0;
            node.forEachInput(
                [&](ValueId input) { uses[indexOf(input)] += mixIn(hash, std::min(position++, node.inputs.size())); });
        }
        return hashes;
    }

private:
    const Graph& graph_;
    const std::vector<NodeId>& order_;
    const Hashes& labels_;
};

}  // namespace

std::uint64_t sampleOf(const Tensor& tensor, const Progress& progress) {
    constexpr std::size_t sampled = 16;
    std::uint64_t hash = mixIn(hashOfShape(tensor), hashOfText(tensor.dtype.name()));
    try {
        for (const Scalar& element : tensor.state == DataState::Present ? leadingScalars(tensor, sampled, progress.stop)
                                                                        : std::vector<Scalar>()) {
            hash = mixIn(hash, hashOfText(scalarText(element)));
        }
    } catch (const Error&) {
        // The comparison of its values will tell of it.
    }
    return hash;
}

std::uint64_t hashOfOpaque(const OpaqueBytes& bytes, const Progress& progress) {
    constexpr std::size_t chunk = 1U << 20U;
    std::uint64_t hash = hashOfText(bytes.head());
    try {
        for (std::uint64_t start = bytes.head().size(); start < bytes.all().size(); start += chunk) {
            progress.throwIfCancelled();
            hash = mixIn(hash, hashOfText(bytes.all().from(start).head(chunk)));
        }
    } catch (const Error&) {
        // What cannot be read equals nothing else.
        return std::hash<const void*>()(&bytes.all());
    }
    return hash;
}

std::uint64_t hashOf(const AttributeValue& value, const Progress& progress) {
    const auto hashOfBytes = [](const auto* items, std::size_t count) {
        return hashOfText({reinterpret_cast<const char*>(items), count * sizeof(*items)});
    };
    return std::visit(
        Overloaded{
            [](std::monostate) -> std::uint64_t { return 0; },
            [](GraphId) -> std::uint64_t { return 1; },
            [&](const OpaqueBytes& bytes) { return hashOfOpaque(bytes, progress); },
            [](const std::string& text) { return hashOfText(text); },
            [](const EnumName& member) { return hashOfText(member.name); },
            [](const TypeName& type) { return hashOfText(type.text); },
            [](const AttributeReference& reference) { return hashOfText(reference.name) + 1; },
            [&](const TensorPtr& tensor) { return sampleOf(*tensor, progress); },
            [&](const AttributeList& list) {
                std::uint64_t hash = hashOfText({});
                std::ranges::for_each(list, [&](const auto& item) { hash = mixIn(hash, hashOf(item, progress)); });
                return hash;
            },
            [&](const Attributes& record) {
                std::uint64_t hash = 0;
                for (const Attribute& field : record) {
                    hash += field.isDefault ? 0 : mixIn(hashOfText(field.name), hashOf(field.value, progress));
                }
                return hash;
            },
            [&]<class Number>(const std::vector<Number>& list) { return hashOfBytes(list.data(), list.size()); },
            [&](const auto& number) { return hashOfBytes(&number, 1); },
        },
        value.content);
}

std::vector<const Attribute*> significantAttributes(const Graph& graph, const Node& node) {
    const bool isConstant = node.inputs.empty() && node.soleOutput() != noValue && graph[node.soleOutput()].tensor;
    std::vector<const Attribute*> telling;
    for (const Attribute& attribute : node.attributes) {
        if (!attribute.isDefault && !(isConstant && node.attributes.size() == 1)) {
            telling.push_back(&attribute);
        }
    }
    return telling;
}

Fingerprints::Fingerprints(const Model& model, GraphId id, const Hashes& labels, const Progress& progress)
    : order(topologicalOrder(model[id])) {
    const Graph& graph = model[id];
    std::unordered_map<const Tensor*, std::uint64_t> samples;
    for (const Node& node : graph.nodes) {
        progress.throwIfCancelled();
        kind.push_back(mixIn(hashOfText(node.op->type), hashOfText(node.op->domain)));
        std::uint64_t shapes = mixIn(kind.back(), hashOfText(node.op->displayType));
        std::uint64_t content = hashOfBodies(model, node);
        for (const IdList<ValueId>* values : {&node.inputs, &node.outputs}) {
            for (const ValueId value : *values) {
                const Tensor* tensor = value == noValue ? nullptr : model.definitionOf(graph[value]).tensor.get();
                if (tensor != nullptr && !samples.contains(tensor)) {
                    samples[tensor] = sampleOf(*tensor, progress);
                }
                shapes = mixIn(shapes, tensor != nullptr ? hashOfShape(*tensor) : 0);
                content = mixIn(content, tensor != nullptr ? samples[tensor] : 0);
            }
        }
        for (const Attribute* attribute : significantAttributes(graph, node)) {
            content += mixIn(hashOfText(attribute->name), hashOf(attribute->value, progress));
        }
        shaped.push_back(shapes);
        local.push_back(mixIn(shapes, content));
    }
    const Sweeper sweeper(graph, order, labels);
    upstream = sweeper.down(local);
    downstream = sweeper.up(local);
    whole = sweeper.up(sweeper.down(sweeper.up(upstream)));
}

}  // namespace netloupe
