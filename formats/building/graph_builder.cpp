#include "formats/building/graph_builder.h"

#include <algorithm>

#include <tsl/robin_set.h>

#include "core/model/hashing.h"
#include "core/model/limits.h"

namespace netloupe {

/// The table is small, so that more of it stays in the processor's cache. Its entries are mostly sought soon after they
/// are added.
struct GraphBuilder::Slots {
    struct Entry {
        ValueKey key;
        Slot slot;
    };
    struct Hash {
        std::size_t operator()(const ValueKey& key) const { return mixIn(0, std::hash<ValueKey>()(key)); }
        std::size_t operator()(const Entry* entry) const { return (*this)(entry->key); }
    };
    struct Equal {
        using is_transparent = void;
        bool operator()(const Entry* entry, const ValueKey& key) const { return entry->key == key; }
        bool operator()(const Entry* one, const Entry* other) const { return one->key == other->key; }
    };
    static constexpr bool storesHashes = true;

    tsl::robin_set<Entry*, Hash, Equal, std::allocator<Entry*>, storesHashes> table;

    Slot* find(const ValueKey& key) const {
        const auto found = table.find(key);
        return found == table.end() ? nullptr : &(*found)->slot;
    }
};

GraphBuilder::GraphBuilder(Graph& graph, GraphId id, Describe describe, GraphBuilder* enclosing)
    : graph_(graph),
      id_(id),
      describe_(std::move(describe)),
      enclosing_(enclosing),
      records_(enclosing != nullptr ? enclosing->records_ : std::make_shared<RecordPool>()),
      slots_(std::make_unique<Slots>()) {
    slots_->table.max_load_factor(0.7F);
}

GraphBuilder::~GraphBuilder() = default;

void GraphBuilder::reserve(std::size_t nodes, std::size_t values) {
    checkNodeCount(nodes);
    graph_.nodes.reserve(nodes);
    graph_.values.reserve(std::min(values, mostValues));
    slots_->table.reserve(std::min(values, mostValues));
}

std::optional<ValueId> GraphBuilder::find(const ValueKey& key) const {
    const Slot* found = slots_->find(key);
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
    if (!bindIfNew(key, value)) {
        slotOf(key).value = value;
    }
}

bool GraphBuilder::bindIfNew(const ValueKey& key, ValueId value) {
    const bool isNew = slots_->find(key) == nullptr;
    if (isNew) {
        addSlot(key, value);
    }
    return isNew;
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
    graph_[value].type = std::move(type);
    records_->share(graph_[value].type);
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

GraphBuilder::Slot& GraphBuilder::addSlot(const ValueKey& key, ValueId value) {
    ValueKey kept = key;
    if (auto* name = std::get_if<std::string_view>(&kept); name != nullptr && !name->empty()) {
        auto* const copy = static_cast<char*>(memory_.allocate(name->size(), 1));
        std::ranges::copy(*name, copy);
        *name = {copy, name->size()};
    }
    const Slot slot{.value = value, .isDefined = graph_[value].tensor != nullptr};
    auto* entry = std::pmr::polymorphic_allocator<>(&memory_).new_object<Slots::Entry>(Slots::Entry{kept, slot});
    return (*slots_->table.insert(entry).first)->slot;
}

GraphBuilder::Slot& GraphBuilder::slotOf(const ValueKey& key) {
    Slot* found = slots_->find(key);
    return found != nullptr ? *found : addSlot(key, graph_.add(describe(key)));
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
    return addSlot(key, value).value;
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
