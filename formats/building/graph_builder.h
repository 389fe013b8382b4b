#pragma once

#include <functional>

#include "formats/building/key_table.h"
#include "formats/building/record_pool.h"

namespace netloupe {

/// Fills a graph. It turns the file's names and numbers into values, and keeps equal operators, scopes and types once.
class GraphBuilder {
public:
    /// Gives what the file says of a value, which will be at `place`. It may throw for a key that is out of range.
    using Describe = std::function<Value(const ValueKey& key, const Place& place)>;

    /// Without `describe`, a new value has only its name. Keys that the graph does not know are sought in `enclosing`.
    GraphBuilder(Graph& graph, GraphId id, Describe describe = {}, GraphBuilder* enclosing = nullptr);

    void reserve(std::size_t nodes, std::size_t values);

    /// Makes a use of the key quicker, if other work comes between.
    void expect(const ValueKey& key) const { keys_.expect(key); }
    /// What the key means in this graph so far.
    std::optional<ValueId> find(const ValueKey& key) const;
    /// The same, or else a new value.
    ValueId declare(const ValueKey& key);
    /// The same, but a value of an enclosing graph is captured rather than declared anew.
    ValueId use(const ValueKey& key);
    /// From now on the key means this value.
    void bind(const ValueKey& key, ValueId value);
    /// The same with the value's name as the key, unless that has a meaning already. Returns whether it had none. The
    /// value must then keep its name.
    bool bindNameIfNew(ValueId value);

    /// Makes the value one of the graph's inputs, unless the file stores its data.
    ValueId addInput(const ValueKey& key);
    void addOutput(const ValueKey& key) { graph_.outputs.push_back(use(key)); }

    NodeId add(Node node);
    /// Adds a node with only its inputs and outputs, of which a negative number is an omitted one. Writing to what is
    /// defined already makes a new value. Call finishNode once the rest is filled in.
    NodeId startNode(std::span<const std::int64_t> inputs, std::span<const std::int64_t> outputs);
    /// Shares the records of the node and the types of its values.
    void finishNode(NodeId id);
    void setType(ValueId value, ValueType type);
    void setTensor(ValueId value, TensorPtr tensor);

    /// The values of the enclosing graph that this one uses.
    const std::vector<ValueId>& captured() const { return captured_; }

private:
    using Slot = KeyTable::Slot;

    Value describe(const ValueKey& key) const;
    Slot slotFor(ValueId value) const;
    Slot& slotOf(const ValueKey& key);
    std::optional<ValueId> findOrCapture(const ValueKey& key);
    ValueId write(std::int64_t number, NodeId writer);

    Graph& graph_;
    GraphId id_;
    Describe describe_;
    GraphBuilder* enclosing_;
    std::shared_ptr<RecordPool> records_;
    KeyTable keys_;
    std::vector<ValueId> captured_;
};

}  // namespace netloupe
