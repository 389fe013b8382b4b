#include <fmt/format.h>

#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using PropertiesPanel = WindowTest;

TEST_F(PropertiesPanel, ClickingANodeDescribesIt) {
    open(samplePath);
    clickNode("/stem/conv/Conv");
    for (const char* text : {"/stem/conv/Conv", "strides\n[2, 2]", "stem.conv.weight\nfloat32[16,3,3,3]", "to Relu"}) {
        EXPECT_THAT(panelText(), HasSubstr(text));
    }
    click({5, 5});
    EXPECT_THAT(panelText(), HasSubstr("sample.onnx"));
}

TEST_F(PropertiesPanel, LongListsUnfold) {
    openOnnx(
        fmt::format(R"(node {{ op_type: "Odd" name: "n" attribute {{ name: "list" type: INTS ints: [{}, 77] }} }})",
                    fmt::join(std::vector(99, 1), ",")));
    clickNode("n");
    EXPECT_THAT(panelText(), Not(HasSubstr("77")));
    clickLink("76 more");
    EXPECT_THAT(panelText(), HasSubstr("77]"));
}

TEST_F(PropertiesPanel, WarningsLeadToTheirPlace) {
    openOnnx(R"(node { op_type: "Neg" input: "ghost" output: "y" })");
    clickLink("show");
    EXPECT_EQ(selectedName(), "ghost");
}

}  // namespace
}  // namespace netloupe::test
