#pragma once

#include <QObject>
#include <QStringList>

class QLocalServer;

namespace netloupe {

/// Gives the files to a window of this user that is already on this display. False if none has taken them.
bool handOver(const QStringList& paths);

/// Receives what later starts of the program hand over, and the system's requests to open a file.
class FileReceiver : public QObject {
    Q_OBJECT

public:
    explicit FileReceiver(QObject* parent = nullptr);

signals:
    void received(const QStringList& paths);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void accept();

    QLocalServer* server_;
};

}  // namespace netloupe
