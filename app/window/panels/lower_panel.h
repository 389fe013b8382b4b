#pragma once

#include <QTabWidget>

#include "core/analysis/weight_list.h"

namespace netloupe {

class CostTable;
class Document;
class Explorer;
class TensorInspector;
class WeightTable;

/// Below the canvas: the tables of weights and costs, and the inspector. Each is made only when it is first wanted.
class LowerPanel : public QTabWidget {
    Q_OBJECT

public:
    LowerPanel(Document& document, Explorer& explorer);

    void showWeights();
    void showCosts();
    void inspect(const NamedTensor& tensor);
    bool isUpToDate() const;

private:
    void followScene();
    void addTable();
    /// After a reload, the inspector goes on with the tensor of the same name, or closes.
    void inspectAgain(const std::vector<WeightEntry>& weights);

    Document& document_;
    Explorer& explorer_;
    ModelPtr model_;

    WeightTable* table_ = nullptr;
    CostTable* costs_ = nullptr;
    TensorInspector* inspector_ = nullptr;
};

}  // namespace netloupe
