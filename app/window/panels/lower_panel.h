#pragma once

#include <QTabWidget>

#include "core/analysis/weight_list.h"

namespace netloupe {

class Analyst;
class CostTable;
class Explorer;
class TensorInspector;
class WeightTable;

/// Below the canvas: the tables of weights and costs, and the inspector. Each is made only when it is first wanted.
class LowerPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit LowerPanel(QWidget* parent = nullptr);

    void setModel(const ModelPtr& model);
    void showWeights();
    void showCosts(Analyst& analyst, Explorer& explorer);
    void inspect(const NamedTensor& tensor);
    bool isUpToDate() const;

signals:
    void placeChosen(const netloupe::Place& place);

private:
    void addTable();
    /// After a reload, the inspector goes on with the tensor of the same name, or closes.
    void inspectAgain(const std::vector<WeightEntry>& weights);

    ModelPtr model_;

    WeightTable* table_ = nullptr;
    CostTable* costs_ = nullptr;
    TensorInspector* inspector_ = nullptr;
};

}  // namespace netloupe
