#pragma once

#include <map>

#include "formats/building/data_problems.h"
#include "formats/mnn/file_version.h"

namespace netloupe::mnn {

/// What the operators of one file share.
struct FileState {
    Model& model;
    const Source& file;
    FileVersion version;
    /// The converter has fixed all shapes, and has rewritten operators into the runtime's inner forms.
    bool isStatic = false;
    DataProblems problems{model.warnings};
    std::map<std::string, GraphId> subgraphs;
    /// In the order of their graphs, which follow the main one.
    std::vector<FlatTable> subgraphTables;
};

/// Completes the node at `place`, whose inputs and outputs are set: its type, its attributes, and its weights, which
/// become further inputs. Damaged parameters give a warning.
void readOperator(FileState& state, const FlatTable& op, const Place& place);

/// A vector of MNN's own Attribute tables, as in Extra and Plugin operators.
Attributes namedAttributes(const FlatTable& holder);

}  // namespace netloupe::mnn
