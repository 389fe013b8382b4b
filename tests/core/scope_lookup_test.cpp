#include "core/groups/scope_lookup.h"

#include <fmt/format.h>

#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

TEST(ScopeLookup, AScopeThatTheFlowSplitsMeansAllOfItsParts) {
    std::string graph = input("v0", "1");
    int count = 0;
    for (const char* scope : {"decoder", "decoder", "encoder", "encoder", "decoder", "decoder"}) {
        graph += fmt::format("node {{ name: '/{}/Relu_{}' op_type: 'Relu' input: 'v{}' output: 'v{}' }}", scope, count,
                             count, count + 1);
        ++count;
    }
    const ModelPtr model = onnxModel(graph);
    EXPECT_THAT(lookUpScope(*model, mainGraph, "decoder"), testing::ElementsAre(1, 1, 0, 0, 1, 1));
    EXPECT_THAT(lookUpScope(*model, mainGraph, "decoder (2)"), testing::ElementsAre(0, 0, 0, 0, 1, 1));
}

}  // namespace
}  // namespace netloupe::test
