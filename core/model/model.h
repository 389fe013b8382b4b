#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/graph.h"
#include "core/model/source.h"

namespace netloupe {

/// Something wrong with a file that still opens.
struct Warning {
    /// Stable, for programs: "missing-data-file".
    std::string code;
    std::string message;
    std::optional<Place> place;
};

struct OperatorSet {
    std::string domain;
    std::int64_t version = 0;
};

struct CodedInput;
struct DecodedInput;
/// Reads an operator's input in a way that only its format knows. core/tensor/coded_input.h has the terms.
using InputDecoder = std::function<std::optional<DecodedInput>(const CodedInput&)>;

/// The layers of a model that is only weights, as its settings and the names and shapes of its tensors imply them.
struct Architecture {
    /// The last of the model's graphs. It shares its tensors with the main one, and is no part of the file.
    GraphId graph = mainGraph;
    std::uint64_t parameters = 0;
    /// Those that each token meets. They are fewer only with experts.
    std::uint64_t activeParameters = 0;
    std::uint64_t storedBytes = 0;
    /// The numbers that the cache of keys and values holds for each token; 0 if it has none.
    std::uint64_t cachedPerToken = 0;
    /// In tokens; 0 if the file does not say.
    std::uint64_t context = 0;
    /// Values of the main graph that no layer has.
    std::vector<ValueId> unplaced;
};

/// What a file says, in the same terms for every format. It never changes once it is loaded.
struct Model {
    /// As it was given; empty for a model from memory.
    std::string path;
    /// The paths of the side files that it names, whether they exist or not.
    std::vector<std::string> sideFiles;
    std::string fileName;
    std::uint64_t fileSize = 0;
    /// For copying records out of it.
    ByteRange file;
    /// The ID that `--format` takes, and the name that people use.
    std::string format;
    std::string formatName;
    std::string formatVersion;
    std::string producer;
    std::string description;
    std::vector<OperatorSet> operatorSets;
    /// Header fields particular to the format, apart from `metadata`, whose keys the file chooses.
    Attributes properties;
    Attributes metadata;
    /// Never empty; the first is the main one.
    std::vector<Graph> graphs;
    /// Where to start reading, if the main graph mostly serves other ends, such as saving.
    GraphId startGraph = mainGraph;
    std::optional<Architecture> architecture;
    std::vector<Warning> warnings;
    /// Empty if the roles in the format's tables say it all.
    InputDecoder decodeInput;

    const Graph& operator[](GraphId id) const { return graphs[indexOf(id)]; }
    Graph& operator[](GraphId id) { return graphs[indexOf(id)]; }

    /// Without one that was reconstructed.
    std::span<const Graph> storedGraphs() const {
        return std::span(graphs).first(graphs.size() - (architecture ? 1 : 0));
    }

    /// Whether `inner` is `outer`, or a subgraph of it at any depth.
    bool isWithin(GraphId inner, GraphId outer) const {
        while (inner != outer && (*this)[inner].parent) {
            inner = (*this)[inner].parent->graph;
        }
        return inner == outer;
    }

    /// The graphs from the main one down to this one, which is the last.
    std::vector<GraphId> pathTo(GraphId id) const {
        std::vector<GraphId> steps{id};
        while (steps.back() != mainGraph) {
            steps.push_back((*this)[steps.back()].parent.value_or(Place()).graph);
        }
        return {steps.rbegin(), steps.rend()};
    }

    /// The value itself or, for a captured one, its definition in the enclosing graph.
    const Value& definitionOf(const Value& value) const {
        return value.details->outer ? (*this)[value.details->outer->graph][value.details->outer->value] : value;
    }
};

using ModelPtr = std::shared_ptr<const Model>;

}  // namespace netloupe
