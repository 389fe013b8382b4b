#pragma once

#include <QWidget>

namespace netloupe {

/// What the window shows while no model is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

    void setRecentFiles(const QStringList& paths);

signals:
    void browseRequested();
    void fileChosen(const QString& path);

private:
    QWidget* recent_;
};

}  // namespace netloupe
