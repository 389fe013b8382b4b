#pragma once

#include <QTabWidget>

#include "app/panels/page.h"

namespace netloupe {

class TensorInspector;
class WeightTable;

/// Below the canvas: the table of weights and the inspector. Both are made only when they are first wanted.
class TensorDrawer : public QTabWidget {
    Q_OBJECT

public:
    explicit TensorDrawer(QWidget* parent = nullptr);

    void setModel(const ModelPtr& model, const QString& modelPath);
    void showWeights();
    void inspect(const NamedTensor& tensor);
    bool isUpToDate() const;

signals:
    void placeChosen(const netloupe::Place& place);

private:
    void addTable();

    ModelPtr model_;
    QString modelPath_;
    WeightTable* table_ = nullptr;
    TensorInspector* inspector_ = nullptr;
};

}  // namespace netloupe
