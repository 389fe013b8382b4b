#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QFileOpenEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTest>
#include <QUrl>
#include <algorithm>
#include <future>

#include "app/render/qt_types.h"
#include "app/window/single_window.h"
#include "app/window/tabs/notice_page.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Opening : public WindowTest {
protected:
    std::vector<std::string> tabs() const {
        std::vector<std::string> names;
        for (const ModelView* tab : window->findChildren<ModelView*>()) {
            names.push_back(tab->fileName().toStdString());
        }
        std::ranges::sort(names);
        return names;
    }
};

TEST_F(Opening, OpensADroppedFile) {
    drop({samplePath});
    ASSERT_NE(window->currentView(), nullptr);
    EXPECT_TRUE(view().hasGraph());
}

TEST_F(Opening, DroppingAModelWithItsWeightsOpensItOnce) {
    drop({copyOfFixture("mnn/external.mnn.weight"), copyOfFixture("mnn/external.mnn"), copyOfFixture("mnn/float.mnn")});
    EXPECT_THAT(tabs(), ElementsAre("external.mnn", "float.mnn"));
}

TEST_F(Opening, DroppingAFolderOffersItsModels) {
    std::ranges::for_each(std::array{"external.mnn", "external.mnn.weight", "half.mnn", "expected.json"},
                          [&](const char* name) { copyOfFixture(std::string("mnn/") + name); });
    drop({folder.pathOf("")});
    auto* list = view().findChild<NoticePage*>()->findChild<QListWidget*>();
    ASSERT_EQ(list->count(), 2);
    EXPECT_EQ(list->item(0)->text().toStdString(), "external.mnn");

    QTest::keyClick(list, Qt::Key_Down);
    QTest::keyClick(list, Qt::Key_Return);
    await([&] { return view().hasGraph(); });
    EXPECT_EQ(view().fileName().toStdString(), "half.mnn");
}

TEST_F(Opening, AModelThatWasFoundInAFolderIsReadAgainByItsOwnPath) {
    const std::string path = copyOfFixture("mnn/half.mnn");
    const ModelView* tab = window->open({toQt(folder.pathOf(""))});
    await([&] { return tab->hasGraph(); });
    const ModelPtr first = tab->document().model();

    copyOfFixture("mnn/float.mnn");
    tab->document().read();
    await([&] { return !tab->document().isBusy(); });

    EXPECT_NE(tab->document().model(), first);
    EXPECT_EQ(tab->document().model()->path, path);
}

TEST_F(Opening, DroppingAFolderOpensItsOnlyModel) {
    copyOfFixture("mnn/half.mnn");
    drop({folder.pathOf("")});
    EXPECT_THAT(tabs(), ElementsAre("half.mnn"));
}

TEST_F(Opening, DroppingWeightsOpensTheirModelOrNamesIt) {
    drop({copyOfFixture("mnn/external.mnn.weight")});
    EXPECT_THAT(visibleText(), HasSubstr("open 'external.mnn'"));
    copyOfFixture("mnn/external.mnn");
    drop({folder.pathOf("external.mnn.weight")});
    EXPECT_EQ(view().fileName().toStdString(), "external.mnn");
    EXPECT_TRUE(view().hasGraph());
}

TEST_F(Opening, OpensAFileFromTheDialog) {
    press(Qt::Key_O, Qt::ControlModifier);
    auto* dialog = window->findChild<QFileDialog*>();
    ASSERT_NE(dialog, nullptr);
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(toQt(samplePath));
    QTest::keyClick(name, Qt::Key_Return);
    settle();
    ASSERT_NE(window->currentView(), nullptr);
    EXPECT_TRUE(view().hasGraph());
}

TEST_F(Opening, ASecondStartHandsItsFilesOver) {
    EXPECT_FALSE(handOver({toQt(samplePath)}));
    FileReceiver receiver;
    QStringList received;
    QObject::connect(&receiver, &FileReceiver::received, [&](const QStringList& paths) { received += paths; });
    const QStringList paths{QDir::rootPath() + "a b/ü\n#.onnx", QDir::rootPath() + "c.mnn"};
    std::future<bool> taken = std::async(std::launch::async, [&] { return handOver(paths); });
    await([&] { return taken.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    EXPECT_TRUE(taken.get());
    QFileOpenEvent event(QUrl("file:///d.ms"));
    QCoreApplication::sendEvent(qApp, &event);
    EXPECT_EQ(received, paths + QStringList("/d.ms"));
}

TEST_F(Opening, CancelClosesATabThatIsStillLoading) {
    auto* cancel = window->open({toQt(samplePath)})->findChild<NoticePage*>()->findChild<QPushButton*>();
    EXPECT_THAT(visibleText(), HasSubstr("Cancel"));
    QTest::mouseClick(cancel, Qt::LeftButton);
    settle();
    EXPECT_EQ(window->currentView(), nullptr);
    EXPECT_THAT(visibleText(), HasSubstr("Drop a model here"));
}

TEST_F(Opening, ExplainsAFileThatCannotBeRead) {
    const std::string markup = platform::isWindows ? "&amp;.onnx" : "<b>.onnx";
    open(folder.write(markup, ""));
    EXPECT_THAT(visibleText(), HasSubstr("Cannot open " + markup + "\nThe file is empty"));
}

}  // namespace
}  // namespace netloupe::test
