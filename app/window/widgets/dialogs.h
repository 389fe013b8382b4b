#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

namespace netloupe {

/// The row at the foot of a dialog: a button that rejects it, and its main one, which is left for the caller to
/// connect.
struct DialogButtons {
    DialogButtons(QDialog& dialog, const QString& leaveText, const QString& mainText);

    QDialogButtonBox* box;
    QPushButton* main;
};

/// Shows the explanation as plain text. It returns at once.
void showProblem(QWidget* parent, const QString& title, const QString& explanation);

}  // namespace netloupe
