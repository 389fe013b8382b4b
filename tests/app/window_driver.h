#pragma once

#include <QLabel>

#include "app/window/main_window.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {

/// Works the real window with mouse and key events.
class WindowTest : public testing::Test {
protected:
    void SetUp() override;

    ModelView& view() const { return *window->currentView(); }
    Canvas& canvas() const { return view().canvas(); }
    const Scene& scene() const { return *canvas().scene(); }

    void open(const std::string& path);
    void openOnnx(const std::string& graph, const std::string& more = {});
    /// Fails the test if the condition does not come about.
    static void await(const std::function<bool()>& condition);
    void settle();

    /// Into `folder`. Returns the path of the copy.
    std::string copyOfFixture(const std::string& name) const;

    /// Empty if nothing is selected.
    std::string selectedName() const;
    Index boxOfNode(const std::string& name) const;
    Index boxTitled(const std::string& title) const;
    QPoint onCanvas(Point inScene) const;
    QPoint headerOf(Index box) const;
    QPoint titleOf(Index box) const;
    void click(QPoint position);
    /// Scrolls the node into sight first.
    void clickNode(const std::string& name);
    void clickLink(const QString& text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);
    void clickButton(const QString& text);
    /// Answers the open save dialog, waits for the file, and returns its path.
    std::string saveAs(const std::string& name);
    template <class Widget>
    Widget* named(const QString& accessibleName) const {
        for (Widget* widget : view().findChildren<Widget*>()) {
            if (widget->accessibleName() == accessibleName) {
                return widget;
            }
        }
        throw std::runtime_error("no widget is called " + accessibleName.toStdString());
    }
    void turnWheel(QPoint position, int notches, Qt::KeyboardModifiers modifiers = {});
    void drop(const std::vector<std::string>& paths);

    std::string panelText() const;
    /// Of all labels and buttons that can be seen.
    std::string visibleText() const;

    /// For the models that open() opens.
    Detail detail = Detail::Operators;
    TemporaryFolder folder;
    std::unique_ptr<MainWindow> window;
};

}  // namespace netloupe::test
