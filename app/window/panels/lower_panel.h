#pragma once

#include <QTabWidget>

#include "app/window/document/overlays.h"
#include "core/analysis/weight_list.h"

namespace netloupe {

class CostTable;
class Document;
class Explorer;
class TensorInspector;
class TopicTab;
class WeightTable;

/// Below the canvas: the tables of weights, costs and other topics, and the inspector. Each is made only when it is
/// first wanted.
class LowerPanel : public QTabWidget {
    Q_OBJECT

public:
    LowerPanel(Document& document, Explorer& explorer);

    void showWeights();
    void showCosts();
    void showTopic(Topic topic);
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
    std::map<Topic, TopicTab*> topics_;
    TensorInspector* inspector_ = nullptr;
};

}  // namespace netloupe
