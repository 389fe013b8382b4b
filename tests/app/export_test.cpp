#include <QImage>
#include <QLocale>
#include <QUrl>
#include <QXmlStreamReader>
#include <algorithm>
#include <csignal>

#include <sys/resource.h>

#include "app/render/theme.h"
#include "tests/app/command_runner.h"
#include "tests/support/programs.h"

namespace netloupe::test {
namespace {

class Export : public testing::Test {
protected:
    std::string exported(const std::string& model, const std::string& name, std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"export", model, "-o", folder.pathOf(name)});
        const Outcome outcome = runCommand(options);
        EXPECT_EQ(outcome.status, 0) << outcome;
        return folder.pathOf(name);
    }

    TemporaryFolder folder;
};

TEST_F(Export, PngHasEveryCardWhereTheGeometrySays) {
    const nlohmann::json geometry = nlohmann::json::parse(contentOf(exported(samplePath, "g.json")));
    const QImage image(QString::fromStdString(exported(samplePath, "g.png", {"--scale", "2", "--theme", "dark"})));
    ASSERT_EQ(image.size(), 2 * QSize(geometry["width"], geometry["height"]));
    EXPECT_EQ(image.pixelColor(0, 0), Theme::dark().canvas);
    int checked = 0;
    for (const nlohmann::json& box : geometry["boxes"]) {
        if (box["label"] == "MatMul") {
            EXPECT_EQ(image.pixelColor(2 * QPoint(box["x"], box["y"]) + QPoint(8, 24)),
                      Theme::dark().of(Category::Layer).fill);
            ++checked;
        }
    }
    EXPECT_EQ(checked, 49);
}

TEST_F(Export, SvgKeepsNamesAsText) {
    const std::string model =
        folder.write("m.onnx", onnxBytes(R"(input { name: "<b>&\"\n\x01" } node { op_type: "</text><script/>" })"));
    QXmlStreamReader xml(QByteArray::fromStdString(contentOf(exported(model, "m.svg"))));
    std::vector<std::string> texts;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") {
            texts.push_back(xml.readElementText().toStdString());
        }
    }
    EXPECT_FALSE(xml.hasError());
    EXPECT_THAT(texts, testing::ElementsAre("<b>&\"\\n\\x01", "</text><script/>"));
}

TEST_F(Export, OtherToolsReadNamesBackAsText) {
    const std::string model = folder.write("m.onnx", onnxBytes(R"(input { name: "a\"b\\N&amp;<i>]\nя" })"));
    const std::string shown = R"(a"b\N&amp;<i>]\nя)";
    const auto firstText = [](const std::string& svg) {
        return outputOf("xmllint", {"--nonet", "--xpath", "string(//*[local-name()='text'])", svg});
    };
    EXPECT_THAT(firstText(exported(model, "m.svg")), testing::StartsWith(shown));
    EXPECT_THAT(firstText(folder.write("dot.svg", outputOf("dot", {"-Tsvg", exported(model, "m.dot")}))),
                testing::StartsWith(shown));
    EXPECT_THAT(outputOf("pdftotext", {exported(model, "m.pdf"), "-"}), testing::HasSubstr(shown));
}

TEST_F(Export, ALongPdfHasPagesWithEachCardOnce) {
    const QString text = QString::fromStdString(outputOf("pdftotext", {exported(samplePath, "g.pdf"), "-"}));
    EXPECT_GT(text.count('\f'), 2);
    EXPECT_EQ(text.count("MatMul"), 49);
}

TEST_F(Export, OneScopeBecomesAFigureWithoutABackground) {
    const std::string dot = contentOf(exported(samplePath, "g.dot", {"--scope", "layers.3/mlp"}));
    EXPECT_EQ(QString::fromStdString(dot).count("label=\"MatMul"), 2);
    EXPECT_EQ(QImage(QString::fromStdString(exported(samplePath, "g.png", {"--scope", "head", "--transparent"})))
                  .pixelColor(1, 1)
                  .alpha(),
              0);
    EXPECT_THAT(runCommand({"export", samplePath, "-o", folder.pathOf("x.svg"), "--scope", "mlp"}),
                failsSaying("encoder/layers.1/mlp"));
}

TEST_F(Export, AFullDiskLeavesTheOldFile) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    ASSERT_NE(std::signal(SIGXFSZ, SIG_IGN), SIG_ERR);
    for (const char* name : {"g.png", "g.svg", "g.pdf", "g.dot"}) {
        const std::string path = folder.write(name, "old");
        const rlimit small{4000, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const Outcome outcome = runCommand({"export", samplePath, "-o", path});
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_THAT(outcome, failsSaying("cannot write"));
        EXPECT_EQ(contentOf(path), "old");
    }
}

TEST_F(Export, ADecimalCommaAndAFileUrlChangeNothing) {
    const std::string plain = contentOf(exported(samplePath, "a.svg", {"--scale", "1.5"}));
    QLocale::setDefault(QLocale::German);
    const std::string german =
        contentOf(exported(QUrl::fromLocalFile(QString::fromStdString(samplePath)).toEncoded().toStdString(), "b.svg",
                           {"--scale", "1.5"}));
    QLocale::setDefault(QLocale::c());
    EXPECT_TRUE(german == plain);
}

TEST_F(Export, FlowsToTheRightOnRequest) {
    const nlohmann::json geometry =
        nlohmann::json::parse(contentOf(exported(samplePath, "g.json", {"--direction", "right"})));
    ASSERT_FALSE(geometry["edges"].empty());
    for (const nlohmann::json& edge : geometry["edges"]) {
        ASSERT_LT(edge["points"].front()[0], edge["points"].back()[0]);
    }
}

TEST_F(Export, NeverWritesOverTheModel) {
    const std::string text = R"({"irVersion": 8, "graph": {"node": [{"opType": "Relu"}]}})";
    const std::string model = folder.write("model.json", text);
    EXPECT_THAT(runCommand({"export", model, "-o", folder.pathOf("./model.json")}), failsSaying("the model itself"));
    EXPECT_EQ(contentOf(model), text);
}

TEST_F(Export, NeverWritesOverASideFile) {
    const std::string side = folder.write("w.npy", "abcd");
    std::filesystem::create_symlink(side, folder.pathOf("link.svg"));
    const std::string model = folder.write("m.onnx", onnxBytes(R"(initializer { name: "w" data_type: 2 dims: 4
        data_location: EXTERNAL external_data { key: "location" value: "w.npy" } })"));
    EXPECT_THAT(runCommand({"tensor", model, "w", "-o", side}), failsSaying("weights of the model"));
    EXPECT_THAT(runCommand({"export", model, "-o", folder.pathOf("link.svg")}), failsSaying("weights of the model"));
    EXPECT_THAT(runCommand({"--screenshot", side, model}), failsSaying("weights of the model"));
    EXPECT_EQ(contentOf(side), "abcd");
}

TEST_F(Export, NeverWritesOverAFileThatCannotBeRead) {
    const std::string damaged = folder.write("damaged.onnx", "abcd");
    EXPECT_THAT(runCommand({"--screenshot", damaged, "--compare", samplePath, damaged}),
                failsSaying("the model itself"));
    EXPECT_EQ(contentOf(damaged), "abcd");
}

TEST_F(Export, FailureLeavesAnExistingFileAsItWas) {
    const std::string picture = folder.write("old.png", "old");
    EXPECT_THAT(runCommand({"export", samplePath, "-o", picture, "--scale", "16"}), failsSaying("would fit"));
    EXPECT_EQ(contentOf(picture), "old");
    EXPECT_THAT(runCommand({"export", samplePath, "-o", folder.pathOf("absent/x.svg")}), failsSaying("cannot write"));
    EXPECT_THAT(runCommand({"export", samplePath, "-o", folder.pathOf("x.bmp")}), failsSaying(".png"));
}

TEST_F(Export, ScreenshotShowsTheSelectionOrSaysWhyNot) {
    const std::string picture = folder.pathOf("window.png");
    ASSERT_EQ(runCommand({"--screenshot", picture, "--select", "/head/Softmax", samplePath}).status, 0);
    const QImage image = QImage(QString::fromStdString(picture)).convertToFormat(QImage::Format_RGB32);
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / 4);
    EXPECT_GT(std::ranges::count(pixels, Theme::light().accent.rgb()), 200);
    EXPECT_THAT(runCommand({"--screenshot", picture, "--select", "nobody", samplePath}), failsSaying("nobody"));
}

}  // namespace
}  // namespace netloupe::test
