#include "app/render/qt_paths.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {

namespace {

using testing::ElementsAre;

using PathsThatAreNotUtf8 = WindowTest;

TEST_F(PathsThatAreNotUtf8, SurviveQtAndUrls) {
    SKIP_ON_WINDOWS("paths that are no text");
    for (const std::string path :
         {"/caf\xE9/\xFF", "/三 #?%41/😀\x80", "/\xED\xB2\x80", "/cut\xE4\xB8", "/\xEF\xBB\xBF", "/\xFF\xEF\xBB\xBF"}) {
        EXPECT_EQ(pathFromQt(pathToQt(path)), path);
        EXPECT_EQ(pathFromQt(pathInUrl(QUrl::fromEncoded(urlOfPath(pathToQt(path))))), path);
    }
}

TEST_F(PathsThatAreNotUtf8, AreOpenedWatchedAndRemembered) {
    SKIP_ON_WINDOWS("paths that are no text");
    const std::string bytes = contentOf(samplePath);
    const std::string path = folder.write("caf\xE9/m\xFF.onnx", bytes);

    window->openAny({pathToQt(folder.pathOf("caf\xE9"))});
    await([&] { return window->currentView() != nullptr && view().hasGraph(); });
    EXPECT_EQ(view().model()->path, path);

    folder.write("caf\xE9/m\xFF.onnx", bytes + onnxBytes("", R"(producer_name: "again")"));
    await([&] { return view().model()->producer == "again"; });
    EXPECT_THAT(Preferences::load().recentFiles, ElementsAre(pathToQt(path)));
}

}  // namespace

}  // namespace netloupe::test
