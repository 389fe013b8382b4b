#pragma once

#include <QLabel>

namespace netloupe {

/// Takes the files that are dragged onto any part of a window, and covers the window while they hover.
class DropTarget : public QLabel {
    Q_OBJECT

public:
    explicit DropTarget(QWidget& window);

signals:
    void dropped(const QStringList& paths);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

}  // namespace netloupe
