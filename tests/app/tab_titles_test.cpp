#include <QCoreApplication>
#include <QListWidget>
#include <QTabWidget>
#include <filesystem>

#include "app/render/qt_paths.h"
#include "app/window/tabs/compare_view.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TabTitles : public WindowTest {
protected:
    std::string modelIn(const std::string& subfolder) {
        std::filesystem::create_directories(folder.pathOf(subfolder));
        return folder.write(subfolder + "/model.onnx", onnxBytes(R"(input { name: "x" })"));
    }
    std::vector<std::string> tabTexts() const {
        const auto* tabs = window->centralWidget()->findChild<QTabWidget*>({}, Qt::FindDirectChildrenOnly);
        std::vector<std::string> texts(tabs->count());
        for (int tab = 0; tab < tabs->count(); ++tab) {
            texts[tab] = tabs->tabText(tab).toStdString();
        }
        return texts;
    }
};

TEST_F(TabTitles, FollowWhatElseIsOpen) {
    open(modelIn("models--org--name/snapshots/0123abcd"));
    open(modelIn("first"));
    open(modelIn("second"));
    EXPECT_THAT(tabTexts(), ElementsAre("org/name · model.onnx", "first/model.onnx", "second/model.onnx"));
    EXPECT_EQ(window->windowTitle().toStdString(), "second/model.onnx — Netloupe");

    window->closeView(&view());
    EXPECT_THAT(tabTexts(), ElementsAre("org/name · model.onnx", "model.onnx"));

    window->closeView(&view());
    window->closeView(&view());
    QCoreApplication::processEvents();
    EXPECT_THAT(visibleText(), testing::AllOf(HasSubstr("org/name · model.onnx"), HasSubstr("first/model.onnx")));
}

TEST_F(TabTitles, AWholeCacheListsItsModelsByRepository) {
    modelIn("hub/models--org--one/snapshots/0123abcd");
    modelIn("hub/models--org--two/snapshots/4567abcd");
    open(folder.pathOf("hub"));
    const auto lists = view().findChildren<QListWidget*>();
    EXPECT_TRUE(std::ranges::any_of(lists, [](const QListWidget* list) {
        return list->count() == 2 && list->item(1)->text() == "org/two · model.onnx";
    }));
}

TEST_F(TabTitles, TellTheSidesOfAComparisonApart) {
    const CompareView* comparison = window->compare({pathToQt(modelIn("float"))}, {pathToQt(modelIn("int8"))});
    await([&] { return comparison->isSettled(); });
    EXPECT_THAT(tabTexts(), ElementsAre("float/model.onnx → int8/model.onnx"));
    EXPECT_THAT(visibleText(), testing::AllOf(HasSubstr("float/model.onnx"), HasSubstr("int8/model.onnx")));
}

}  // namespace
}  // namespace netloupe::test
