#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
#include <QTest>

#include "app/window/panels/lower_panel.h"
#include "app/window/tensors/tensor_grid.h"
#include "tests/app/window_driver.h"
#include "tests/support/flat_files.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

const std::string weightsGraph = R"(
    initializer { name: "=1+1" data_type: 1 dims: 2 float_data: [nan, 1] }
    initializer { name: "../dead" data_type: 1 dims: 3 float_data: [0, 0, 0] }
    initializer { name: "cube" data_type: 6 dims: [2, 2, 3] int32_data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] })";

using TensorViews = WindowTest;

TEST_F(TensorViews, TheTableSortsScansFiltersAndExports) {
    openOnnx(weightsGraph);
    auto* table = named<QTableView>("Weights");
    QAbstractItemModelTester tester(table->model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    const auto firstName = [&] { return table->model()->index(0, 0).data().toString().toStdString(); };
    const QPoint elements(table->horizontalHeader()->sectionViewportPosition(3) + 20, 8);

    QTest::mouseClick(table->horizontalHeader()->viewport(), Qt::LeftButton, {}, elements);
    EXPECT_EQ(firstName(), "cube");
    clickButton("Scan All");
    EXPECT_THAT(visibleText(), HasSubstr("3 tensors: 1 with NaN, 0 with infinities, 1 all zero"));
    clickButton("Export CSV…");
    EXPECT_THAT(contentOf(saveAs("t.csv")), HasSubstr("\r\n\"'=1+1\",\"float32\",\"2\",2,8,1,1,1,0,0,\"NaN\"\r\n"));
    clickButton("Export .npz…");
    const std::string archive = contentOf(saveAs("t.npz"));
    EXPECT_THAT(archive, testing::AllOf(HasSubstr("__/dead.npy"), HasSubstr("'shape': (2, 2, 3)"),
                                        HasSubstr(littleEndian(10) + littleEndian(11))));
    QTest::keyClicks(named<QLineEdit>("Filter"), "float max<1");
    EXPECT_EQ(table->model()->rowCount(), 1);
    EXPECT_EQ(firstName(), "../dead");
}

TEST_F(TensorViews, TheInspectorSlicesCopiesAndSaves) {
    openOnnx(weightsGraph + R"(node { op_type: "Neg" name: "n" input: "cube" })");
    clickNode("n");
    clickLink("inspect");
    EXPECT_THAT(visibleText(), HasSubstr("<td>5.5</td>"));
    QTest::keyClick(named<QDoubleSpinBox>("axis 0"), Qt::Key_Up);
    named<TensorGrid>("Values")->setFocus();
    press(Qt::Key_Right, Qt::ShiftModifier);
    press(Qt::Key_Down, Qt::ShiftModifier);
    EXPECT_THAT(visibleText(), HasSubstr("[1, 1, 1] = 10"));
    press(Qt::Key_C, Qt::ControlModifier);
    EXPECT_EQ(QGuiApplication::clipboard()->text().toStdString(), "6\t7\n9\t10");
    clickButton("Save as .npy…");
    EXPECT_EQ(contentOf(saveAs("t.npy")).size(), 128 + 48);
}

TEST_F(TensorViews, TheInspectorFollowsItsTensorThroughAReload) {
    openOnnx(piece::weight("other", "2") + piece::weight("w", "2", 7));
    const Value& weight = valueNamed(view().model()->graphs[0], "w");
    view().lowerPanel().inspect(NamedTensor::of(weight));
    settle();
    EXPECT_THAT(visibleText(), HasSubstr("[0] = 7"));
    folder.write("model.onnx", onnxBytes(piece::weight("w", "3", 40)));
    press(Qt::Key_F5);
    EXPECT_THAT(visibleText(), HasSubstr("[0] = 40"));
}

TEST_F(TensorViews, QuantisedWeightsShowTheirFormulaAndRealValues) {
    open(fixturePath("mslite/int8.ms"));
    clickNode("conv");
    clickLink("weight");
    EXPECT_THAT(panelText(), HasSubstr("with i along axis 0"));
    clickLink("inspect");
    EXPECT_THAT(visibleText(), HasSubstr("int8[4,1,1,64]"));
    clickButton("Dequantise");
    EXPECT_THAT(visibleText(), testing::ContainsRegex(R"(\[0, 0, 0, 0\] = -?[0-9]\.[0-9]+)"));
}

TEST_F(TensorViews, ScrollsBillionsOfElementsWhileStatisticsCanBeCancelled) {
    std::filesystem::resize_file(folder.write("w.bin", "\x07"), 60'000'000'000);
    openOnnx(
        R"(initializer { name: "w" data_type: 2 dims: 60000000000 data_location: EXTERNAL external_data { key: "location" value: "w.bin" } })");
    auto* table = named<QTableView>("Weights");
    table->setCurrentIndex(table->model()->index(0, 0));
    QTest::keyClick(table, Qt::Key_Return);
    await([&] { return visibleText().find("[0] = 7") != std::string::npos; });
    clickButton("Cancel");
    named<TensorGrid>("Values")->setFocus();
    press(Qt::Key_End, Qt::ControlModifier);
    EXPECT_THAT(visibleText(), HasSubstr("[59999999999] = 0"));
    EXPECT_THAT(visibleText(), HasSubstr("Compute Statistics"));
}

}  // namespace
}  // namespace netloupe::test
