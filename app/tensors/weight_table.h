#pragma once

#include <QWidget>

#include "app/tensors/weight_table_model.h"
#include "app/widgets/job.h"

class QLabel;
class QLineEdit;
class QPushButton;
class QTableView;

namespace netloupe {

/// All stored tensors of a model.
class WeightTable : public QWidget {
    Q_OBJECT

public:
    explicit WeightTable(QWidget* parent = nullptr);

    void setModel(const ModelPtr& model, const QString& modelPath);
    bool isUpToDate() const { return !job_.isRunning(); }

signals:
    void chosen(const netloupe::WeightEntry& weight);
    void activated(const netloupe::WeightEntry& weight);

private:
    void scanOrCancel();
    void summarise();
    void exportArrays();
    void exportTable();

    WeightTableModel* weights_;
    QLineEdit* filter_;
    QLabel* summary_;
    QPushButton* scan_;
    QTableView* table_;
    QString modelPath_;
    bool isScanned_ = false;
    Job job_;
};

}  // namespace netloupe
