#include <QRegularExpression>

#include <gmock/gmock.h>

#include "app/html/export_page.h"
#include "app/render/scene_maker.h"
#include "formats/loader.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

// What a page does in a browser is tested in tests/python.

namespace netloupe::test {
namespace {

std::string shortfallOfSample(const html::Options& options) {
    const TemporaryFolder folder;
    const SceneMaker maker;
    const FindingsPtr findings = analyse(loaded(loadModel(samplePath)));
    const ScenePtr scene = maker.make({.model = findings->model, .detail = Detail::Layers});
    return html::exportPage({findings, scene}, folder.pathOf("page.html"), maker, options);
}

TEST(PageLimits, AnOrdinaryModelFits) {
    EXPECT_EQ(shortfallOfSample({}), "");
}

TEST(PageLimits, ViewsThatDoNotFitAreCounted) {
    EXPECT_TRUE(QString::fromStdString(shortfallOfSample({.mostWork = 0}))
                    .contains(QRegularExpression("[0-9]+ of its parts cannot be opened")));
}

TEST(PageLimits, PanelsThatDoNotFitAreMentioned) {
    EXPECT_THAT(shortfallOfSample({.mostPanels = 10}), testing::HasSubstr("do not reach everything"));
}

TEST(PageLimits, ACancelledPageThrows) {
    const std::stop_source source;
    source.request_stop();
    EXPECT_THROW(shortfallOfSample({.progress = {source.get_token(), {}}}), Cancelled);
}

}  // namespace
}  // namespace netloupe::test
