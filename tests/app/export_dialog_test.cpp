#include "app/window/dialogs/export_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QTest>

#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class ExportPreview : public WindowTest {
protected:
    void openExportDialog() {
        press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        awaitPreview();
    }
    void awaitPreview() const {
        await([&] { return window->findChild<ExportDialog*>()->isUpToDate(); });
    }
};

TEST_F(ExportPreview, ExportsAGroupAsAFigure) {
    open(samplePath);
    press(Qt::Key_9, Qt::AltModifier);
    clickNode("/encoder/layers.2/attention/Softmax");
    openExportDialog();
    QTest::keyClicks(named<QComboBox>("Part"), "Group att");
    awaitPreview();
    clickButton("Save…");
    const std::string svg = contentOf(saveAs("figure.svg"));
    EXPECT_THAT(svg, HasSubstr(">Softmax</text>"));
    EXPECT_THAT(svg, Not(HasSubstr(">Gelu</text>")));
}

TEST_F(ExportPreview, SavesAPage) {
    open(samplePath);
    openExportDialog();
    QTest::keyClicks(named<QComboBox>("Kind"), "HTML");
    awaitPreview();
    EXPECT_FALSE(named<QComboBox>("Shape")->isEnabled());
    EXPECT_THAT(visibleText(), HasSubstr("The weights themselves are left out"));
    clickButton("Save…");
    EXPECT_THAT(contentOf(saveAs("page.html")), HasSubstr("<title>sample.onnx</title>"));
}

TEST_F(ExportPreview, WrapsTheGraphIntoAChosenShape) {
    open(samplePath);
    openExportDialog();
    QTest::keyClicks(named<QComboBox>("Shape"), "4:3");
    awaitPreview();
    QGuiApplication::clipboard()->clear();
    clickButton("Copy");
    await([] { return !QGuiApplication::clipboard()->image().isNull(); });
    const QSize size = QGuiApplication::clipboard()->image().size();
    QGuiApplication::clipboard()->clear();
    EXPECT_EQ(size.width() * 3, size.height() * 4);
}

TEST_F(ExportPreview, CopiesTheCurrentViewInTheSizeThatItStates) {
    open(samplePath);
    openExportDialog();
    QTest::keyClick(named<QComboBox>("Part"), Qt::Key_Down);
    awaitPreview();
    const QSize size = canvas().viewport()->size();
    EXPECT_THAT(visibleText(),
                HasSubstr(QString("%L1 × %L2 pixels").arg(size.width()).arg(size.height()).toStdString()));
    clickButton("Copy");
    await([] { return !QGuiApplication::clipboard()->image().isNull(); });
    EXPECT_EQ(QGuiApplication::clipboard()->image().size(), size);
}

}  // namespace
}  // namespace netloupe::test
