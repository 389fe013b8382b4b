#include "app/window/drop_target.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QWindow>

#include "app/render/qt_paths.h"

namespace netloupe {

DropTarget::DropTarget(QWidget& window) : QLabel(tr("Drop to open"), &window) {
    setAlignment(Qt::AlignCenter);
    hide();
    window.setAcceptDrops(true);
    // Its native window does not exist yet. Filtering there comes before any text field could take the file's name.
    window.installEventFilter(this);
}

bool DropTarget::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched == parentWidget()) {
        if (type == QEvent::Show) {
            parentWidget()->windowHandle()->installEventFilter(this);
        }
        return false;
    }
    if (type == QEvent::DragLeave || type == QEvent::Drop) {
        hide();
    }
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) {
        return false;
    }
    auto* drag = static_cast<QDropEvent*>(event);
    QStringList paths;
    for (const QUrl& url : drag->mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.append(pathInUrl(url));
        }
    }
    if (paths.isEmpty()) {
        return false;
    }
    // Accepting a move would let the file manager delete the model.
    drag->setDropAction(Qt::CopyAction);
    drag->accept();
    if (type == QEvent::Drop) {
        emit dropped(paths);
    } else {
        setGeometry(parentWidget()->rect().adjusted(12, 12, -12, -12));
        raise();
        show();
    }
    return true;
}

}  // namespace netloupe
