#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace netloupe {

/// A strip above a model which says that what is on show is not the whole of the file. It is hidden until then.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    /// Without a text for the action, it has only its button for closing.
    void showMessage(const QString& text, const QString& action = {});

signals:
    void actionChosen();

private:
    QLabel* text_;
    QPushButton* action_;
};

}  // namespace netloupe
