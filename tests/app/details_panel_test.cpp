#include "app/window/panels/details_panel.h"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextLayout>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

TEST_F(PropertiesPanel, AShapeBreaksOnlyBetweenItsSizes) {
    openOnnx(R"(
        input { name: "x" type { tensor_type { elem_type: 1 shape { dim { dim_param: "encoder_sequence_length_out" }
            dim { dim_param: "batch_size" } dim { dim_param: "past_sequence_length" } dim { dim_value: 64 } } } } }
        node { op_type: "Neg" name: "n" input: "x" output: "y" })");
    clickNode("n");
    QStringList lines;
    for (QTextBlock block = view().details().document()->begin(); block.isValid(); block = block.next()) {
        for (int i = 0; i < block.layout()->lineCount(); ++i) {
            const QTextLine line = block.layout()->lineAt(i);
            lines.append(block.text().mid(line.textStart(), line.textLength()));
        }
    }
    for (const char* name : {"encoder_sequence_length_out", "batch_size", "past_sequence_length"}) {
        EXPECT_EQ(lines.filter(name).size(), 2) << lines.join('|').toStdString();
    }
}

TEST_F(PropertiesPanel, OnlyALongPageScrollsAndItsWidthIsTheSame) {
    openOnnx(fmt::format(R"(node {{ op_type: "Odd" name: "long" output: "x" {} }}
                            node {{ op_type: "Neg" name: "short" input: "x" }})",
                         fmt::join(std::vector<std::string>(60, R"(attribute { name: "a" type: INT i: 1 })"), " ")));
    const DetailsPanel& panel = view().details();
    clickNode("long");
    const int width = panel.viewport()->width();
    EXPECT_TRUE(panel.verticalScrollBar()->isEnabled());

    clickNode("short");
    EXPECT_FALSE(panel.verticalScrollBar()->isEnabled());
    EXPECT_EQ(panel.viewport()->width(), width);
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
