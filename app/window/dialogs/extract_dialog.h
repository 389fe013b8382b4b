#pragma once

#include <QDialog>

#include "app/window/navigation/node_sets.h"
#include "app/window/widgets/job.h"
#include "core/analysis/findings.h"
#include "core/analysis/part.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace netloupe {

class Explorer;

/// Chooses part of a model, says what it takes and gives, and then saves it as a model.
class ExtractDialog : public QDialog {
    Q_OBJECT

public:
    /// `sets` are the parts to offer.
    ExtractDialog(const Explorer& explorer, const std::vector<NodeSet>& sets, QWidget* parent);

private:
    void refresh();
    void save();

    FindingsPtr findings_;
    GraphId graph_;

    std::vector<NodeSet> sets_;
    Part chosen_;
    QComboBox* choice_;
    QPlainTextEdit* from_;
    QPlainTextEdit* to_;
    QPlainTextEdit* newNames_;
    QLabel* summary_;
    QPushButton* save_ = nullptr;
    Job job_;
};

}  // namespace netloupe
