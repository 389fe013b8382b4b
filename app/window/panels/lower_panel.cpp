#include "app/window/panels/lower_panel.h"

#include <QToolButton>
#include <algorithm>

#include "app/window/navigation/explorer.h"
#include "app/window/panels/cost_table.h"
#include "app/window/panels/topic_tab.h"
#include "app/window/tensors/tensor_inspector.h"
#include "app/window/tensors/weight_table.h"
#include "app/window/widgets/icons.h"

namespace netloupe {

LowerPanel::LowerPanel(Document& document, Explorer& explorer) : document_(document), explorer_(explorer) {
    setDocumentMode(true);
    auto* close = new QToolButton;
    close->setIcon(symbolIcon("close"));
    close->setAccessibleName(tr("Close"));
    close->setToolTip(tr("Close (Esc)"));
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    setCornerWidget(close);
    connect(&explorer, &Explorer::sceneChanged, this, &LowerPanel::followScene);
}

void LowerPanel::followScene() {
    const ModelPtr model = explorer_.model();
    if (std::exchange(model_, model) != model && table_ != nullptr) {
        table_->setModel(model);
    }
}

void LowerPanel::inspectAgain(const std::vector<WeightEntry>& weights) {
    if (inspector_ == nullptr || inspector_->model() == model_) {
        return;
    }
    const auto same = std::ranges::find(weights, inspector_->subject().name, &WeightEntry::name);
    if (same != weights.end()) {
        inspector_->inspect(*same, model_);
    } else {
        delete std::exchange(inspector_, nullptr);
    }
}

void LowerPanel::addTable() {
    if (table_ == nullptr) {
        table_ = new WeightTable;
        table_->setModel(model_);
        addTab(table_, tr("Weights"));
        connect(table_, &WeightTable::listed, this, &LowerPanel::inspectAgain);
        connect(table_, &WeightTable::chosen, this,
                [this](const WeightEntry& weight) { explorer_.goTo(weight.place); });
        connect(table_, &WeightTable::activated, this, [this](const WeightEntry& weight) { inspect(weight); });
    }
    show();
}

void LowerPanel::showWeights() {
    addTable();
    setCurrentWidget(table_);
    table_->setFocus();
}

void LowerPanel::showCosts() {
    addTable();
    if (costs_ == nullptr) {
        costs_ = new CostTable(document_, explorer_);
        insertTab(1, costs_, tr("Costs"));
    }
    setCurrentWidget(costs_);
    costs_->setFocus();
}

void LowerPanel::showTopic(Topic topic) {
    addTable();
    TopicTab*& tab = topics_[topic];
    if (tab == nullptr) {
        tab = new TopicTab(topic, document_, explorer_);
        insertTab(count() - (inspector_ != nullptr ? 1 : 0), tab, TopicTab::titleOf(topic));
        connect(tab, &TopicTab::tensorChosen, this, &LowerPanel::inspect);
    }
    setCurrentWidget(tab);
    tab->setFocus();
}

void LowerPanel::inspect(const NamedTensor& tensor) {
    addTable();
    if (inspector_ == nullptr) {
        inspector_ = new TensorInspector;
        addTab(inspector_, tr("Tensor"));
    }
    inspector_->inspect(tensor, model_);
    setCurrentWidget(inspector_);
    inspector_->setFocus();
}

bool LowerPanel::isUpToDate() const {
    return (costs_ == nullptr || costs_->isUpToDate()) && (table_ == nullptr || table_->isUpToDate()) &&
           (inspector_ == nullptr || inspector_->isUpToDate()) &&
           std::ranges::all_of(topics_, [](const auto& tab) { return tab.second->isUpToDate(); });
}

}  // namespace netloupe
