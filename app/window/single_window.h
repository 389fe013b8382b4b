#pragma once

#include <QLockFile>
#include <QObject>
#include <QStringList>
#include <QTimer>
#include <memory>

class QLocalServer;

namespace netloupe {

/// Gives the files to a window of this user that is already on this display. False if none has taken them.
bool handOver(const QStringList& paths);

/// Receives what later starts of the program hand over, and the system's requests to open a file.
class FileReceiver : public QObject {
    Q_OBJECT

public:
    explicit FileReceiver(QObject* parent = nullptr);
    ~FileReceiver() override;

signals:
    void received(const QStringList& paths);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void takeOverIfFree();
    void accept();

    /// Of several windows, the one that holds it receives the files.
    QLockFile lock_;
    QTimer retry_;
    /// It goes before the lock does, since it removes the socket.
    std::unique_ptr<QLocalServer> server_;
};

}  // namespace netloupe
