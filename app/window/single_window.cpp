#include "app/window/single_window.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFileOpenEvent>
#include <QLocalServer>
#include <QLocalSocket>
#include <QStandardPaths>

#include "app/render/qt_paths.h"
#include "core/platform/focus.h"
#include "core/platform/system.h"

namespace netloupe {
namespace {

constexpr int timeoutMilliseconds = 2000;

/// In a folder that only its user can enter. Empty if there is no such folder.
QString socketPath() {
    const QString folder = QStandardPaths::writableLocation(platform::isFreeDesktop ? QStandardPaths::RuntimeLocation
                                                                                    : QStandardPaths::TempLocation);
    const QByteArray display =
        QCryptographicHash::hash(qgetenv("DISPLAY") + '\n' + qgetenv("WAYLAND_DISPLAY"), QCryptographicHash::Sha256);
    return folder.isEmpty() ? folder : folder + "/netloupe-" + display.toHex().left(8);
}

}  // namespace

bool handOver(const QStringList& paths) {
    QLocalSocket socket;
    socket.connectToServer(socketPath());
    if (!socket.waitForConnected(timeoutMilliseconds)) {
        return false;
    }
    platform::passOnRightToFocus();
    // One line of URLs, which have no spaces or line breaks. A window that hangs must not swallow them, so it answers.
    QByteArrayList urls;
    for (const QString& path : paths) {
        urls.append(urlOfPath(path));
    }
    socket.write(urls.join(' ') + '\n');
    return socket.waitForReadyRead(timeoutMilliseconds);
}

FileReceiver::FileReceiver(QObject* parent)
    : QObject(parent), lock_(socketPath() + ".lock"), server_(std::make_unique<QLocalServer>()) {
    QCoreApplication::instance()->installEventFilter(this);
    if (socketPath().isEmpty()) {
        return;
    }
    // A lock counts for as long as its process lives.
    lock_.setStaleLockTime(0);
    retry_.callOnTimeout(this, &FileReceiver::takeOverIfFree);
    retry_.start(500);
    takeOverIfFree();
}

FileReceiver::~FileReceiver() = default;

void FileReceiver::takeOverIfFree() {
    if (!lock_.tryLock()) {
        return;
    }
    retry_.stop();
    // What is there has been left by a window that crashed.
    QLocalServer::removeServer(socketPath());
    server_->setSocketOptions(QLocalServer::UserAccessOption);
    server_->listen(socketPath());
    connect(server_.get(), &QLocalServer::newConnection, this, &FileReceiver::accept);
}

void FileReceiver::accept() {
    QLocalSocket* socket = server_->nextPendingConnection();
    socket->setReadBufferSize(1 << 22);
    connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
    connect(socket, &QLocalSocket::readyRead, this, [this, socket] {
        if (socket->canReadLine()) {
            QStringList paths;
            for (const QByteArray& url : socket->readLine().trimmed().split(' ')) {
                paths.append(pathInUrl(QUrl::fromEncoded(url)));
            }
            socket->write("\n");
            socket->disconnectFromServer();
            emit received(paths);
        }
    });
}

bool FileReceiver::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::FileOpen) {
        return false;
    }
    emit received({static_cast<QFileOpenEvent*>(event)->file()});
    return true;
}

}  // namespace netloupe
