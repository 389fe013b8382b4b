#include "app/window/document/document.h"

#include <gmock/gmock.h>

#include <QtTest/qtest.h>

#include "app/render/qt_types.h"
#include "app/window/document/early_reading.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

/// A document without any view.
class DocumentAlone : public testing::Test {
protected:
    void open(OpenRequest request) {
        document = std::make_unique<Document>(std::move(request), nullptr);
        QObject::connect(document.get(), &Document::opened, [this] { heard.emplace_back("opened"); });
        QObject::connect(document.get(), &Document::reloaded, [this] { heard.emplace_back("reloaded"); });
        QObject::connect(document.get(), &Document::overlaysChanged, [this] { heard.emplace_back("overlays"); });
        QObject::connect(document.get(), &Document::readingFailed, [this] { heard.emplace_back("failed"); });
        finish();
    }

    void finish() const {
        ASSERT_TRUE(QTest::qWaitFor([&] { return !document->isBusy(); }, 30000));
    }

    TemporaryFolder folder;
    std::unique_ptr<Document> document;
    std::vector<std::string> heard;
};

TEST_F(DocumentAlone, AnalysesALargeModelOnlyAfterItsFirstPicture) {
    std::string graph = piece::input("v0", "2");
    for (int node = 0; node < 1001; ++node) {
        graph += piece::node("Neg", "v" + std::to_string(node), "v" + std::to_string(node + 1));
    }
    open({toQt(folder.write("m.onnx", onnxBytes(graph)))});
    EXPECT_FALSE(document->findings()->isComplete());

    document->noteFirstPicture();
    finish();

    EXPECT_TRUE(document->findings()->isComplete());
    EXPECT_THAT(heard, ElementsAre("opened", "overlays"));
}

TEST_F(DocumentAlone, TakesAnEarlyReadingOnceAndThenReadsByItself) {
    const auto chainOf = [](const std::string& type) {
        return onnxBytes(piece::input("x", "2") + piece::node(type, "x", "y"));
    };
    OpenRequest request{toQt(folder.write("m.onnx", chainOf("Relu")))};
    request.earlyReading =
        std::make_shared<EarlyReading>(OpenRequest{toQt(folder.write("early.onnx", chainOf("Neg")))});
    open(request);
    EXPECT_EQ(document->model()->graphs[0].nodes[0].op->type, "Neg");

    folder.write("early.onnx", chainOf("Abs"));
    document->read();
    finish();

    EXPECT_EQ(document->model()->graphs[0].nodes[0].op->type, "Abs");
}

TEST_F(DocumentAlone, KeepsSizesButNotTimesWhenItReadsAgain) {
    open({.path = toQt(fixturePath("profile/timed.onnx")), .profile = toQt(fixturePath("profile/trace.json"))});
    document->noteFirstPicture();
    document->setSizes({.symbols = {{"rows", 2}}});
    finish();
    ASSERT_EQ(document->heat(), Measure::Time);
    const ModelPtr before = document->model();

    document->read();
    finish();

    EXPECT_EQ(heard.back(), "reloaded");
    EXPECT_NE(document->model(), before);
    EXPECT_EQ(totalOf(document->findings()->costs[0]).macs, 2 * 8 * 8);
    EXPECT_FALSE(document->findings()->profile);
    EXPECT_FALSE(document->tinter());
}

TEST_F(DocumentAlone, KeepsItsModelWhileTheFileCannotBeRead) {
    open({toQt(folder.write("m.onnx", contentOf(samplePath)))});
    document->noteFirstPicture();
    const ModelPtr before = document->model();

    folder.write("m.onnx", "");
    document->read();
    finish();

    EXPECT_EQ(heard.back(), "failed");
    EXPECT_EQ(document->model(), before);
}

}  // namespace

}  // namespace netloupe::test
