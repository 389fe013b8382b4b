#include "formats/building/graph_builder.h"

#include <algorithm>
#include <type_traits>

#include "core/model/limits.h"

namespace netloupe {

GraphBuilder::GraphBuilder(Graph& graph, GraphId id, Describe describe, GraphBuilder* enclosing)
    : graph_(graph),
      id_(id),
      describe_(std::move(describe)),
      enclosing_(enclosing),
      records_(enclosing != nullptr ? enclosing->records_ : std::make_shared<RecordPool>()) {}

void GraphBuilder::reserve(std::size_t nodes, std::size_t values) {
    checkNodeCount(nodes);
    graph_.nodes.reserve(nodes);
    graph_.values.reserve(std::min(values, mostValues));
    keys_.reserve(std::min(values, mostValues));
}

std::optional<ValueId> GraphBuilder::find(const ValueKey& key) const {
    const Slot* found = keys_.find(key);
    return found == nullptr ? std::nullopt : std::optional(found->value);
}

ValueId GraphBuilder::declare(const ValueKey& key) {
    return slotOf(key).value;
}

ValueId GraphBuilder::use(const ValueKey& key) {
    const std::optional<ValueId> known = findOrCapture(key);
    return known ? *known : declare(key);
}

void GraphBuilder::bind(const ValueKey& key, ValueId value) {
    keys_.insert(key, slotFor(value)).first.value = value;
}

bool GraphBuilder::bindNameIfNew(ValueId value) {
    const std::string& name = graph_[value].name;
    // A short string can lie within its value, and so move when the graph grows.
    static_assert(std::is_nothrow_move_constructible_v<Value>, "growing would copy the long ones");
    const bool staysInPlace = name.size() >= sizeof(std::string);
    return keys_.insert(name, slotFor(value), staysInPlace ? KeyTable::Name::Borrowed : KeyTable::Name::Copied).second;
}

ValueId GraphBuilder::addInput(const ValueKey& key) {
    Slot& slot = slotOf(key);
    slot.isDefined = true;
    if (!graph_[slot.value].tensor) {
        graph_.inputs.push_back(slot.value);
    }
    return slot.value;
}

NodeId GraphBuilder::add(Node node) {
    const NodeId id = graph_.add(std::move(node));
    finishNode(id);
    return id;
}

NodeId GraphBuilder::startNode(std::span<const std::int64_t> inputs, std::span<const std::int64_t> outputs) {
    const NodeId id = graph_.add(Node());
    for (const std::int64_t number : inputs) {
        if (number < 0) {
            graph_[id].inputs.push_back(noValue);
            continue;
        }
        Slot& slot = slotOf(number);
        slot.lastReader = id;
        graph_[id].inputs.push_back(slot.value);
    }
    for (const std::int64_t number : outputs) {
        graph_[id].outputs.push_back(number < 0 ? noValue : write(number, id));
    }
    return id;
}

void GraphBuilder::finishNode(NodeId id) {
    Node& node = graph_[id];
    records_->share(node.op);
    records_->share(node.scope);
    for (const IdList<ValueId>* values : {&node.inputs, &node.outputs}) {
        for (const ValueId value : *values) {
            if (value != noValue) {
                records_->share(graph_[value].type);
            }
        }
    }
}

void GraphBuilder::setType(ValueId value, ValueType type) {
    graph_[value].type = records_->sharedType(std::move(type));
}

void GraphBuilder::setTensor(ValueId value, TensorPtr tensor) {
    graph_[value].setTensor(std::move(tensor));
    records_->share(graph_[value].type);
}

Value GraphBuilder::describe(const ValueKey& key) const {
    if (describe_) {
        return describe_(key, Place::of(id_, idAt<ValueId>(graph_.values.size())));
    }
    const auto* name = std::get_if<std::string_view>(&key);
    return {.name = name != nullptr ? std::string(*name) : std::string()};
}

GraphBuilder::Slot GraphBuilder::slotFor(ValueId value) const {
    return {.value = value, .isDefined = graph_[value].tensor != nullptr};
}

GraphBuilder::Slot& GraphBuilder::slotOf(const ValueKey& key) {
    Slot* found = keys_.find(key);
    return found != nullptr ? *found : keys_.insert(key, slotFor(graph_.add(describe(key)))).first;
}

std::optional<ValueId> GraphBuilder::findOrCapture(const ValueKey& key) {
    if (const std::optional<ValueId> own = find(key); own || enclosing_ == nullptr) {
        return own;
    }
    const std::optional<ValueId> outside = enclosing_->findOrCapture(key);
    if (!outside) {
        return std::nullopt;
    }
    captured_.push_back(*outside);
    const Value& source = enclosing_->graph_[*outside];
    const Place definition = source.details->outer.value_or(Place::of(enclosing_->id_, *outside));
    const ValueId value = graph_.add(Value{.name = source.name, .details = ValueDetails{.outer = definition}});
    keys_.insert(key, slotFor(value));
    return value;
}

ValueId GraphBuilder::write(std::int64_t number, NodeId writer) {
    Slot& slot = slotOf(number);
    if (slot.isDefined || slot.lastReader == writer) {
        Value written = describe(number);
        written.tensor = nullptr;
        slot.value = graph_.add(std::move(written));
    }
    slot.isDefined = true;
    return slot.value;
}

}  // namespace netloupe
