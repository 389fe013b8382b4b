#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTableView>
#include <QTest>

#include <fmt/ranges.h>

#include "app/window/panels/lower_panel.h"
#include "app/window/tensors/heat_map.h"
#include "app/window/tensors/histogram.h"
#include "app/window/tensors/tensor_grid.h"
#include "app/window/widgets/plot_view.h"
#include "tests/app/window_driver.h"
#include "tests/support/flat_files.h"
#include "tests/support/onnx_text.h"
#include "tests/support/quantised_text.h"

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

TEST_F(TensorViews, TheInspectorFindsTextInStrings) {
    openOnnx("initializer { name: 'words' data_type: 8 dims: 4 string_data: ['cat', 'Dog', 'bird', 'hotdog'] }");
    view().lowerPanel().inspect(NamedTensor::of(valueNamed(view().model()->graphs[0], "words")));
    settle();
    auto* find = named<QLineEdit>("Find text");
    QTest::keyClicks(find, "dog");
    for (const char* place : {"[1] = ", "[3] = ", "[1] = "}) {
        settle();
        EXPECT_THAT(visibleText(), HasSubstr(place));
        QTest::keyClick(find, Qt::Key_Return);
    }
    QTest::keyClicks(find, "s");
    settle();
    EXPECT_THAT(visibleText(), HasSubstr("No element has this text."));
}

TEST_F(TensorViews, TheInspectorLeadsToAnOutlierAndZoomsItsHistogram) {
    std::vector<double> numbers(6000, 0.5);
    numbers[(1 * 6 + 4) * 500 + 447] = 17;
    numbers[3] = -1;
    openOnnx(piece::reals("w", "2,6,500", fmt::format("{}", fmt::join(numbers, ","))));
    view().lowerPanel().inspect(NamedTensor::of(valueNamed(view().model()->graphs[0], "w")));
    settle();
    EXPECT_EQ(named<PlotView>("Channel ranges")->plot().marked, 4);
    clickButton("To Max");
    EXPECT_THAT(visibleText(), HasSubstr("[1, 4, 447] = 17"));
    EXPECT_THAT(named<HeatMap>("Heat map")->plane().values, testing::Contains(17));
    clickButton("To Min");
    EXPECT_THAT(visibleText(), HasSubstr("[0, 0, 3] = -1"));

    auto* histogram = named<Histogram>("Histogram");
    const auto counted = [&] {
        return std::accumulate(histogram->counts()[0].begin(), histogram->counts()[0].end(), std::uint64_t{0});
    };
    QTest::mousePress(histogram, Qt::LeftButton, {}, {histogram->width() / 2, 10});
    QTest::mouseRelease(histogram, Qt::LeftButton, {}, {histogram->width() + 5, 10});
    settle();
    EXPECT_EQ(counted(), 1);
    clickButton("Zoom Out");
    EXPECT_EQ(counted(), 6000);
}

TEST_F(TensorViews, AScanRanksWeightsByHowTheyWouldQuantise) {
    openOnnx(piece::reals("bias", "2", "1,2") + piece::reals("even", "1,3", "1,-1,0.5") +
             piece::reals("spiked", "1,9", "100,.3,.3,.3,.3,.3,.3,.3,.3"));
    QTest::keyClick(named<QComboBox>("Trial"), Qt::Key_Down);
    clickButton("Scan All");
    const QAbstractItemModel& rows = *named<QTableView>("Weights")->model();
    EXPECT_EQ(rows.index(0, 0).data().toString().toStdString(), "spiked");
    EXPECT_EQ(rows.index(0, 11).data().toString().toStdString(), "41.4 dB");
    EXPECT_EQ(rows.index(2, 0).data().toString().toStdString(), "bias");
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
    EXPECT_TRUE(
        QString::fromStdString(visibleText()).contains(QRegularExpression(R"(\[0, 0, 0, 0\] = -?[0-9]\.[0-9]+)")));
}

TEST_F(TensorViews, ScrollsBillionsOfElementsWhileStatisticsCanBeCancelled) {
    SKIP_ON_WINDOWS("a sparse file");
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
