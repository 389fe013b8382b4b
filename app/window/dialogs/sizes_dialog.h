#pragma once

#include <QDialog>

#include "app/window/document/document.h"

class QLabel;
class QLineEdit;
class QPushButton;

namespace netloupe {

/// Asks for the sizes of a model's inputs and of their named dimensions.
class SizesDialog : public QDialog {
    Q_OBJECT

public:
    SizesDialog(Document& document, QWidget* parent);

private:
    /// Throws Error.
    InputSizes entered() const;
    void check();

    ModelPtr model_;
    InputSizes before_;
    std::map<std::string, QLineEdit*> symbols_;
    std::map<std::string, QLineEdit*> inputs_;
    QLabel* problem_;
    QPushButton* accept_ = nullptr;
};

}  // namespace netloupe
