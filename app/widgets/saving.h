#pragma once

#include <QString>

#include "core/model/errors.h"

class QWidget;

namespace netloupe {

struct SaveRequest {
    QString title;
    /// As for QFileDialog; the chosen one supplies a missing extension.
    QString filters;
    /// Offered beside the model, which is never written over.
    QString suggestedName;
    QString modelPath;
    /// Runs in the background.
    std::function<void(const QString& path, const Watch&)> write;
    /// Runs afterwards, unless it is empty or the writing has failed.
    std::function<void()> written;
};

/// Asks for a name, and then writes with progress and Cancel. A failure is shown in a message. It returns at once.
void askAndSave(QWidget* parent, const SaveRequest& request);

/// Shows the explanation as plain text. It returns at once.
void showProblem(QWidget* parent, const QString& title, const QString& explanation);

}  // namespace netloupe
