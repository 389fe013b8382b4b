#pragma once

#include <QWidget>
#include <string>
#include <vector>

class QLabel;
class QListWidget;
class QProgressBar;
class QPushButton;

namespace netloupe {

/// Fills a tab until there is a graph to show: with progress, what went wrong, or the models of a folder.
class NoticePage : public QWidget {
    Q_OBJECT

public:
    explicit NoticePage(QWidget* parent = nullptr);

    void showWork(const QString& heading, const QString& step);
    void showProgress(double share);
    void showFailure(const QString& heading, const QString& explanation);
    void showChoices(const QString& heading, const QString& folder, const std::vector<std::string>& paths);

signals:
    /// By Cancel or Close.
    void dismissed();
    void chosen(const QString& path);

private:
    QLabel* heading_;
    QLabel* detail_;
    QProgressBar* progressBar_;
    QListWidget* choices_;
    QPushButton* button_;
};

}  // namespace netloupe
