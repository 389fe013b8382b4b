#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace netloupe {

/// Fills a tab until there is a graph to show: with progress, or with what went wrong.
class NoticePage : public QWidget {
    Q_OBJECT

public:
    explicit NoticePage(QWidget* parent = nullptr);

    void showWork(const QString& heading, const QString& step);
    void showProgress(double share);
    void showFailure(const QString& heading, const QString& explanation);

signals:
    /// By Cancel or Close.
    void dismissed();

private:
    QLabel* heading_;
    QLabel* detail_;
    QProgressBar* progressBar_;
    QPushButton* button_;
};

}  // namespace netloupe
