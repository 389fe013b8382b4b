#include <QImage>
#include <QLocale>
#include <QUrl>
#include <QXmlStreamReader>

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
    const QImage image(QString::fromStdString(
        exported(samplePath, "g.png", {"--detail", "operators", "--scale", "2", "--theme", "dark"})));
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
    SKIP_ON_WINDOWS("other tools of Debian");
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
    SKIP_ON_WINDOWS("other tools of Debian");
    const QString text =
        QString::fromStdString(outputOf("pdftotext", {exported(samplePath, "g.pdf", {"--groups", "none"}), "-"}));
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

TEST_F(Export, ADecimalCommaAndAFileUrlChangeNothing) {
    const std::string plain = contentOf(exported(samplePath, "a.svg", {"--scale", "1.5"}));
    QLocale::setDefault(QLocale::German);
    const std::string german =
        contentOf(exported(QUrl::fromLocalFile(QString::fromStdString(samplePath)).toEncoded().toStdString(), "b.svg",
                           {"--scale", "1.5"}));
    QLocale::setDefault(QLocale::c());
    EXPECT_TRUE(german == plain);
}

TEST_F(Export, AWrappedPictureHasExactlyTheShapeThatWasAsked) {
    const auto sizeOf = [&](const std::string& model, std::vector<std::string> options) {
        return QImage(QString::fromStdString(exported(model, "g.png", std::move(options)))).size();
    };
    const QSize slide = sizeOf(samplePath, {"--groups", "none", "--aspect", "16:9"});
    EXPECT_EQ(slide.width() * 9, slide.height() * 16);
    EXPECT_LT(slide.height(), sizeOf(samplePath, {"--groups", "none"}).height() / 3);

    const QSize withLegend = sizeOf(fixturePath("profile/timed.onnx"), {"--aspect", "1:3", "--heat", "parameters"});
    EXPECT_EQ(withLegend.width() * 3, withLegend.height());
}

TEST_F(Export, AWrappedPdfIsOnePageWithEveryCard) {
    SKIP_ON_WINDOWS("other tools of Debian");
    const std::string pdf = exported(samplePath, "g.pdf", {"--groups", "none", "--aspect", "1:4"});
    const QString text = QString::fromStdString(outputOf("pdftotext", {pdf, "-"}));
    EXPECT_EQ(text.count('\f'), 1);
    EXPECT_EQ(text.count("MatMul"), 49);
}

TEST_F(Export, RefusesToWrapWhatHasNoPositions) {
    EXPECT_THAT(runCommand({"export", samplePath, "-o", folder.pathOf("x.dot"), "--aspect", "16:9"}),
                failsSaying("no positions"));
}

TEST_F(Export, FlowsToTheRightOnRequest) {
    const nlohmann::json geometry =
        nlohmann::json::parse(contentOf(exported(samplePath, "g.json", {"--direction", "right"})));
    ASSERT_FALSE(geometry["edges"].empty());
    for (const nlohmann::json& edge : geometry["edges"]) {
        ASSERT_LT(edge["points"].front()[0], edge["points"].back()[0]);
    }
}

}  // namespace
}  // namespace netloupe::test
