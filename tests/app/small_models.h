#pragma once

#include "tests/support/models.h"
#include "tests/support/onnx_text.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {

/// Its node "choice" has a subgraph, which uses a value of the main graph.
inline const std::string branchingGraph = R"(
    input { name: "c" } input { name: "x" } input { name: "unused" }
    node { op_type: "Abs" name: "before" input: "x" output: "a" }
    node { op_type: "Exp" name: "aside" input: "unused" output: "e" }
    node { op_type: "If" name: "choice" input: "c" output: "y" attribute { name: "then_branch" type: GRAPH g { name: "yes"
        node { op_type: "Neg" name: "<i>deep</i>" input: "a" output: "t" } output { name: "t" } } } }
    output { name: "y" })";

inline std::string threeLayers(double lastWeight = 0) {
    using namespace piece;
    return input("x", "batch,2") + weight("w1", "2,3") + weight("w2", "3,5", lastWeight) + node("MatMul", "x,w1", "a") +
           node("Relu", "a", "b") + node("MatMul", "b,w2", "y") + output("y");
}

/// Returns the path of the file.
inline std::string threeLayersIn(const TemporaryFolder& folder, const std::string& name, double lastWeight = 0) {
    return folder.write(name, onnxBytes(threeLayers(lastWeight)));
}

}  // namespace netloupe::test
