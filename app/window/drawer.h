#pragma once

#include <QTabWidget>

#include "app/panels/page.h"

namespace netloupe {

class Analyst;
class CostTable;
class Explorer;
class TensorInspector;
class WeightTable;

/// Below the canvas: the tables of weights and costs, and the inspector. Each is made only when it is first wanted.
class Drawer : public QTabWidget {
    Q_OBJECT

public:
    explicit Drawer(QWidget* parent = nullptr);

    void setModel(const ModelPtr& model, const QString& modelPath);
    void showWeights();
    void showCosts(Analyst& analyst, Explorer& explorer);
    void inspect(const NamedTensor& tensor);
    bool isUpToDate() const;

signals:
    void placeChosen(const netloupe::Place& place);

private:
    void addTable();

    ModelPtr model_;
    QString modelPath_;
    WeightTable* table_ = nullptr;
    CostTable* costs_ = nullptr;
    TensorInspector* inspector_ = nullptr;
};

}  // namespace netloupe
