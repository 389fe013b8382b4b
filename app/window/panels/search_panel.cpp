#include "app/window/panels/search_panel.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QStackedWidget>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/render/qt_types.h"
#include "app/window/navigation/explorer.h"
#include "app/window/panels/search_results.h"
#include "app/window/widgets/plain_label.h"
#include "core/analysis/search.h"
#include "core/layers/described_layers.h"
#include "core/layers/layer_lookup.h"
#include "core/text/display_text.h"

namespace netloupe {

SearchPanel::SearchPanel(Explorer& explorer)
    : explorer_(explorer),
      field_(new QLineEdit),
      expressions_(new QToolButton),
      summary_(plainLabel({}, "faint")),
      pages_(new QStackedWidget),
      list_(new QListView),
      results_(new SearchResults(this)) {
    setAttribute(Qt::WA_StyledBackground);
    field_->setAccessibleName(tr("Search"));
    field_->setPlaceholderText(tr("Search, or dtype:int8"));
    field_->setToolTip(
        tr("All words must match, and none that has a minus before it. A word can be @INDEX, or start with\nname:  "
           "type:  dtype:  precision:  shape:  attr:  scope:  graph:"));
    field_->installEventFilter(this);
    expressions_->setText(".*");
    expressions_->setCheckable(true);
    expressions_->setShortcut(Qt::ALT | Qt::Key_X);
    expressions_->setAccessibleName(tr("Regular expressions"));
    expressions_->setToolTip(tr("Regular expressions (Alt+X)"));
    summary_->setWordWrap(true);
    summary_->setContentsMargins(10, 0, 8, 4);
    summary_->hide();
    list_->setAccessibleName(tr("Search results"));
    list_->setModel(results_);
    list_->setItemDelegate(new SearchResultDelegate(this));
    list_->setUniformItemSizes(true);
    list_->setFrameShape(QFrame::NoFrame);
    pages_->addWidget(list_);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 8, 6, 6);
    top->setSpacing(4);
    top->addWidget(field_);
    top->addWidget(expressions_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(summary_);
    layout->addWidget(pages_, 1);

    connect(field_, &QLineEdit::textChanged, this, [this](const QString& query) {
        goesToFirst_ = false;
        // More than one character at once has been pasted.
        const QString before = std::exchange(previousQuery_, query);
        goesToExactName_ = query.size() > 1 && query.chopped(1) != before && !before.startsWith(query);
        search();
    });
    connect(&explorer, &Explorer::sceneChanged, this, &SearchPanel::followScene);
    connect(expressions_, &QToolButton::toggled, this, &SearchPanel::search);
    connect(field_, &QLineEdit::returnPressed, this, [this] {
        const int row = list_->currentIndex().row();
        goesToFirst_ = !isUpToDate();
        if (isUpToDate() && results_->rowCount() > 0) {
            choose(row == chosenRow_ ? (row + 1) % results_->rowCount() : row);
        }
    });
    for (const auto signal : {&QListView::clicked, &QListView::activated}) {
        connect(list_, signal, this, [this](const QModelIndex& index) { choose(index.row()); });
    }
    indexJob_.onFailure = queryJob_.onFailure = [this](const QString& explanation) {
        results_->setPlaces(model_, shapes_, {});
        summary_->setText(explanation);
    };
}

void SearchPanel::setIdleWidget(QWidget* widget) {
    pages_->setCurrentIndex(pages_->addWidget(widget));
}

void SearchPanel::followScene() {
    const Scene& scene = *explorer_.scene();
    const std::optional<GraphId> layered = scene.layers ? std::optional(scene.graphId) : std::nullopt;
    if (scene.model != model_ || scene.shapes != shapes_ || (layered && layered != layered_)) {
        layered_ = layered;
        precise_.reset();
        model_ = scene.model;
        shapes_ = scene.shapes;
        results_->setPlaces(model_, shapes_, {});
        index_.reset();
        indexJob_.cancel();
        search();
    }
}

void SearchPanel::begin(const QString& query) {
    show();
    field_->setFocus();
    if (!query.isEmpty()) {
        field_->clear();
        field_->setText(query.trimmed());
    }
    field_->selectAll();
}

void SearchPanel::clear() {
    field_->clear();
}

void SearchPanel::search() {
    const std::string query = field_->text().trimmed().toStdString();
    queryJob_.cancel();
    pages_->setCurrentIndex(query.empty() ? pages_->count() - 1 : 0);
    summary_->setVisible(!query.empty());
    // Precisions make the index slower to build, so they wait until they are asked for.
    const GraphId graph = explorer_.scene() ? explorer_.scene()->graphId : mainGraph;
    if (query.find("precision:") != std::string::npos && std::exchange(precise_, graph) != graph) {
        index_.reset();
        indexJob_.cancel();
        results_->setPlaces(model_, shapes_, {});
    }
    if (query.empty()) {
        results_->setPlaces(model_, shapes_, {});
    } else if (index_) {
        queryJob_.start([index = index_, query, expressions = expressions_->isChecked()](
                            const Progress&) { return index->find(query, expressions); },
                        [this](std::vector<SearchHit> places) { showResults(std::move(places)); });
    } else if (!indexJob_.isRunning()) {
        summary_->setText(tr("Searching…"));
        indexJob_.start(
            [model = model_, shapes = shapes_, layered = layered_, precise = precise_](const Progress& progress) {
                std::vector<SearchAlias> layers;
                if (precise && !(*model)[*precise].nodes.empty()) {
                    const auto findings = std::make_shared<const Findings>(Findings{model, shapes});
                    layers = layerAliases(DescribedLayers(findings, *precise, progress));
                } else if (layered) {
                    layers = layerAliases(*model, *layered, progress);
                }
                return std::make_shared<const SearchIndex>(*model, *shapes, std::move(layers), progress);
            },
            [this](std::shared_ptr<const SearchIndex> index) {
                index_ = std::move(index);
                search();
            });
    }
}

void SearchPanel::showResults(std::vector<SearchHit> places) {
    summary_->setText(places.empty() ? tr("Nothing found") : toQt(counted(places.size(), "result")));
    results_->setPlaces(model_, shapes_, std::move(places));
    list_->setCurrentIndex(results_->index(0));
    chosenRow_ = -1;
    const bool isExact =
        goesToExactName_ && results_->index(0).data() == toQt(shortened(field_->text().trimmed().toStdString(), 200));
    if (results_->rowCount() > 0 && (goesToFirst_ || isExact)) {
        choose(0);
        // Enter straight after pasting means this one, and not the next.
        chosenRow_ = goesToFirst_ ? 0 : -1;
    }
    goesToFirst_ = goesToExactName_ = false;
}

void SearchPanel::choose(int row) {
    chosenRow_ = row;
    list_->setCurrentIndex(results_->index(row));
    explorer_.goTo(Place(results_->placeAt(row)));
}

bool SearchPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    return moves && QCoreApplication::sendEvent(list_, event);
}

}  // namespace netloupe
