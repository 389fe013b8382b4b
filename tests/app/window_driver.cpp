#include "tests/app/window_driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>
#include <QTest>
#include <QTextBlock>
#include <QWindow>
#include <algorithm>

#include "app/render/qt_types.h"
#include "app/window/panels/details_panel.h"
#include "core/analysis/lookup.h"
#include "core/diagram/box_lookup.h"

namespace netloupe::test {

void WindowTest::SetUp() {
    QSettings(QSettings::IniFormat, QSettings::UserScope, "netloupe", "netloupe").clear();
    window = std::make_unique<MainWindow>(Preferences(), true);
    window->resize(1280, 860);
    window->show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
}

void WindowTest::open(const std::string& path) {
    window->open({.path = toQt(path), .detail = detail});
    settle();
}

void WindowTest::openOnnx(const std::string& graph, const std::string& more) {
    open(folder.write("model.onnx", onnxBytes(graph, more)));
}

void WindowTest::await(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor([&] { return condition(); }, 30000)) {
        throw std::runtime_error("the window did not get to the expected state");
    }
}

void WindowTest::settle() {
    QCoreApplication::processEvents();
    await([&] { return !window->isLookingForModels() && (window->currentView() == nullptr || view().isSettled()); });
    QCoreApplication::processEvents();
}

std::string WindowTest::copyOfFixture(const std::string& name) const {
    return folder.write(std::filesystem::path(name).filename().string(), contentOf(fixturePath(name)));
}

std::string WindowTest::selectedName() const {
    const Place& place = view().explorer().selection();
    if (place.node != noNode) {
        return std::string(scene().graph()[place.node].name);
    }
    return place.value != noValue ? std::string(scene().graph()[place.value].name) : std::string();
}

Index WindowTest::boxOfNode(const std::string& name) const {
    return boxOf(scene(), lookUpNode(*view().model(), scene().graphId, name));
}

Index WindowTest::boxTitled(const std::string& title) const {
    return static_cast<Index>(std::ranges::find(scene().boxes, title, &Box::title) - scene().boxes.begin());
}

QPoint WindowTest::titleOf(Index box) const {
    return onCanvas(scene().boxes.at(box).rect.corner() + Point{30, 12});
}

QPoint WindowTest::onCanvas(Point inScene) const {
    return toQt(canvas().view().toWidget(inScene)).toPoint();
}

QPoint WindowTest::headerOf(Index box) const {
    return onCanvas({scene().boxes[box].rect.centre().x, scene().boxes[box].rect.y + 9});
}

void WindowTest::click(QPoint position) {
    QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, position);
    settle();
}

void WindowTest::clickNode(const std::string& name) {
    canvas().reveal(scene().boxes[boxOfNode(name)].rect);
    click(headerOf(boxOfNode(name)));
}

void WindowTest::clickLink(const QString& text) {
    DetailsPanel& panel = view().details();
    for (QTextBlock block = panel.document()->begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            if (part.fragment().charFormat().isAnchor() && part.fragment().text() == text) {
                QTextCursor cursor(panel.document());
                cursor.setPosition(part.fragment().position());
                panel.setTextCursor(cursor);
                QTest::mouseClick(panel.viewport(), Qt::LeftButton, {}, panel.cursorRect().center() + QPoint(3, 0));
                settle();
                return;
            }
        }
    }
    throw std::runtime_error("there is no link '" + text.toStdString() + "' in:\n" + panelText());
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(QApplication::focusWidget() != nullptr ? QApplication::focusWidget() : window.get(), key,
                    modifiers);
    settle();
}

void WindowTest::type(const QString& text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
}

void WindowTest::clickButton(const QString& text) {
    for (QAbstractButton* button : window->findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text() == text) {
            QTest::mouseClick(button, Qt::LeftButton, {}, {9, button->height() / 2});
            settle();
            return;
        }
    }
    throw std::runtime_error("there is no button " + text.toStdString());
}

std::string WindowTest::saveAs(const std::string& name) {
    std::string path = folder.pathOf(name);
    auto* field = window->findChildren<QFileDialog*>().last()->findChild<QLineEdit*>("fileNameEdit");
    field->setText(toQt(path));
    QTest::keyClick(field, Qt::Key_Return);
    await([&] { return std::filesystem::exists(path); });
    return path;
}

void WindowTest::turnWheel(QPoint position, int notches, Qt::KeyboardModifiers modifiers) {
    QWheelEvent event(position, canvas().viewport()->mapToGlobal(position), {}, {0, 120 * notches}, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(canvas().viewport(), &event);
}

void WindowTest::drop(const std::vector<std::string>& paths) {
    QList<QUrl> urls;
    std::ranges::transform(paths, std::back_inserter(urls),
                           [](const std::string& path) { return QUrl::fromLocalFile(toQt(path)); });
    QMimeData data;
    data.setUrls(urls);
    // Sent to the native window, as the platform does, so that Qt chooses the widget.
    const QPoint position = window->rect().center();
    QDragEnterEvent enter(position, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &enter);
    EXPECT_THAT(visibleText(), testing::HasSubstr("Drop to open"));
    QDropEvent release(position, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &release);
    EXPECT_EQ(release.dropAction(), Qt::CopyAction);
    settle();
}

std::string WindowTest::panelText() const {
    return view().details().toPlainText().toStdString();
}

std::string WindowTest::visibleText() const {
    QStringList texts;
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        if (widget->isVisible() && (widget->inherits("QLabel") || widget->inherits("QAbstractButton"))) {
            texts.append(widget->property("text").toString());
        }
    }
    return texts.join('\n').toStdString();
}

}  // namespace netloupe::test
