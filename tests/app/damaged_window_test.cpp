#include <QComboBox>
#include <QTest>
#include <filesystem>

#include "app/window/panels/lower_panel.h"
#include "app/window/tabs/compare_view.h"
#include "tests/app/command_runner.h"
#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using DamagedModels = WindowTest;

TEST_F(DamagedModels, HaveABannerUntilTheyAreWhole) {
    open(copyOfFixture("mnn/external.mnn"));
    EXPECT_THAT(visibleText(), HasSubstr("damaged or only partly read: the data file"));
    copyOfFixture("mnn/external.mnn.weight");
    await([&] { return view().model()->warnings.empty(); });
    EXPECT_FALSE(named<QWidget>("Banner")->isVisible());
}

TEST_F(DamagedModels, ATruncatedFileReplacesTheGoodVersionOnlyOnRequest) {
    const std::string bytes = contentOf(samplePath);
    open(folder.write("m.onnx", bytes));
    const ModelPtr good = view().model();
    folder.write("m.onnx", bytes.substr(0, bytes.size() / 2));
    press(Qt::Key_F5);
    EXPECT_EQ(view().model(), good);
    EXPECT_THAT(visibleText(), HasSubstr("last good version"));

    clickButton("Show It Anyway");
    EXPECT_THAT(warningCodes(*view().model()), testing::Contains("truncated"));
    EXPECT_THAT(visibleText(), testing::AllOf(HasSubstr("only partly read"), Not(HasSubstr("last good version"))));
}

TEST_F(DamagedModels, AFileThatIsCutBetweenRecordsDoesNotReplaceIt) {
    const std::string bytes = onnxBytes(
        piece::input("x", "2") + piece::node("F", "x", "y", "domain: 'my'"),
        "opset_import { domain: 'my' version: 1 } functions { name: 'F' domain: 'my' input: 'a' output: 'a' }");
    open(folder.write("m.onnx", bytes));
    const ModelPtr good = view().model();
    int parsed = 0;
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        if (const LoadResult cut = loadBytes(bytes.substr(0, length)); cut && (*cut)->warnings.empty()) {
            ++parsed;
            folder.write("m.onnx", bytes.substr(0, length));
            press(Qt::Key_F5);
            EXPECT_EQ(view().model(), good) << length;
        }
    }
    EXPECT_EQ(parsed, 3);
}

TEST_F(DamagedModels, AHalfWrittenSideFileDoesNotReplaceIt) {
    const std::string weights = contentOf(copyOfFixture("mnn/external.mnn.weight"));
    open(copyOfFixture("mnn/external.mnn"));
    const ModelPtr good = view().model();
    folder.write("external.mnn.weight", weights.substr(0, weights.size() / 2));
    await([&] { return !view().reloadProblem().isEmpty(); });
    EXPECT_EQ(view().model(), good);

    folder.write("external.mnn.weight", weights);
    await([&] { return view().model() != good; });
    EXPECT_THAT(view().model()->warnings, testing::IsEmpty());
    EXPECT_FALSE(named<QWidget>("Banner")->isVisible());
}

TEST_F(DamagedModels, AreNeverCalledEqual) {
    const QString path = QString::fromStdString(copyOfFixture("mnn/external.mnn"));
    CompareView& both = *window->compare({path}, {path});
    await([&] { return both.side(0)->hasGraph() && both.side(1)->hasGraph() && both.isSettled(); });
    EXPECT_THAT(visibleText(), testing::AllOf(HasSubstr("incomplete"), Not(HasSubstr("no differences"))));
}

using Readings = WindowTest;

TEST_F(Readings, ThePanelAndTheInspectorOfferEach) {
    using namespace piece;
    openOnnx(codes("w", "2", "1,2") + reals("s", "", "0.5") + reals("t", "", "100") +
             node("DequantizeLinear", "w,s", "a") + node("DequantizeLinear", "w,t", "b"));
    clickNode("to_a");
    clickLink("w");
    EXPECT_THAT(panelText(), testing::AllOf(HasSubstr("real = 0.5 × q"), HasSubstr("real = 100 × q")));

    view().lowerPanel().inspect(NamedTensor::of(valueNamed(view().model()->graphs[0], "w")));
    settle();
    clickButton("Dequantise");
    EXPECT_THAT(visibleText(), HasSubstr("[0] = 0.5"));
    ASSERT_TRUE(named<QComboBox>("Reading")->isVisible());
    QTest::keyClick(named<QComboBox>("Reading"), Qt::Key_Down);
    settle();
    EXPECT_THAT(visibleText(), HasSubstr("[0] = 100"));
}

TEST(ScreenshotFailures, NameTheSecondFileOrTheProfile) {
    const TemporaryFolder folder;
    const std::string picture = folder.pathOf("window.png");
    const std::string good = threeLayersIn(folder, "good.onnx");
    const std::string empty = folder.write("empty.onnx", "");
    EXPECT_THAT(runCommand({"--screenshot", picture, "--compare", good, empty}),
                failsSaying("empty.onnx: the file is empty"));
    EXPECT_THAT(runCommand({"--screenshot", picture, "--compare", empty, good}),
                failsSaying("empty.onnx: the file is empty"));
    for (const std::string& profile : {folder.pathOf("gone.json"), folder.write("bad.json", "[1,")}) {
        EXPECT_THAT(runCommand({"--screenshot", picture, "--profile", profile, good}),
                    failsSaying("netloupe: " + profile + ": "));
    }
    EXPECT_FALSE(std::filesystem::exists(picture));
}

}  // namespace
}  // namespace netloupe::test
