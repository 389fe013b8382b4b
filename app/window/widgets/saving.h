#pragma once

#include <QString>

#include "core/model/model.h"
#include "core/model/progress.h"

class QWidget;

namespace netloupe {

struct SaveRequest {
    QString title;
    /// As for QFileDialog; the chosen one supplies a missing extension.
    QString filters;
    /// Offered beside the model, whose files are never written over.
    QString suggestedName;
    ModelPtr model;
    /// Runs in the background.
    std::function<void(const std::string& path, const Progress&)> write;
    /// Runs afterwards, unless it is empty or the writing has failed.
    std::function<void()> written;
};

/// Asks for a name, and then writes with progress and Cancel. A failure is shown in a message. It returns at once.
void askAndSave(QWidget* parent, const SaveRequest& request);

/// True if nothing that was started within `owner` is being written. Otherwise it asks whether to stop that, without
/// waiting, and calls `close` once it has been stopped.
bool mayCloseAtOnce(QWidget& owner, const std::function<void()>& close);

/// The model's file name without its extension, for names to suggest.
QString fileStemOf(const Model& model);

}  // namespace netloupe
