#pragma once

#include <QWidget>

namespace netloupe {

/// What the window shows while no model is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

signals:
    void browseRequested();
    void fileChosen(const QString& path);
};

}  // namespace netloupe
