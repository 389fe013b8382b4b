#pragma once

#include <QWidget>

#include "app/window/widgets/job.h"
#include "core/analysis/weight_list.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace netloupe {

class SortedTable;

/// All stored tensors of a model.
class WeightTable : public QWidget {
    Q_OBJECT

public:
    explicit WeightTable(QWidget* parent = nullptr);

    void setModel(const ModelPtr& model);
    bool isUpToDate() const { return !listJob_.isRunning() && !scanJob_.isRunning(); }

signals:
    void listed(const std::vector<netloupe::WeightEntry>& weights);
    void chosen(const netloupe::WeightEntry& weight);
    void activated(const netloupe::WeightEntry& weight);

private:
    void setWeights(std::vector<WeightEntry> weights);
    void applyFilter();
    void scanOrCancel();
    void showTrial(bool isRanked);
    void summarise();
    void exportArrays();
    void exportTable();

    ModelPtr model_;
    std::vector<WeightEntry> weights_;
    QLineEdit* filter_;
    QLabel* summary_;
    QComboBox* trial_;
    QPushButton* scan_;
    SortedTable* table_;
    bool isScanned_ = false;
    Job listJob_;
    Job scanJob_;
};

}  // namespace netloupe
