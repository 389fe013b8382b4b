#include "app/window/panels/topic_tab.h"

#include <QComboBox>
#include <QPushButton>

#include "app/render/qt_types.h"
#include "app/window/dialogs/attachment_dialog.h"
#include "app/window/dialogs/sizes_dialog.h"
#include "app/window/document/document.h"
#include "app/window/navigation/explorer.h"
#include "core/pages/deployment_listings.h"

namespace netloupe {
namespace {

Listing listingOf(Topic topic, const FindingsPtr& findings, GraphId graph, const Attachments& attached,
                  const Progress& progress) {
    switch (topic) {
        case Topic::Memory: return memoryListing(*findings, liveMemoryOf(*findings, graph, progress));
        case Topic::Support: return supportListing(*attached.support);
        case Topic::NodeData: return nodeDataListing(*attached.nodeData);
        case Topic::Recording: return recordingListing(attached.recording);
        case Topic::Precision: break;
    }
    const DescribedLayers described(findings, graph, progress);
    return islandListing(described, floatIslandsOf(described));
}

}  // namespace

TopicTab::TopicTab(Topic topic, Document& document, Explorer& explorer)
    : ListingView(titleOf(topic)), topic_(topic), document_(document), explorer_(explorer) {
    addControls();
    connect(this, &ListingView::chosen, this, [this](const PlacePair& places) {
        if (places[0]) {
            explorer_.goTo(*places[0]);
        }
    });
    connect(this, &ListingView::rowActivated, this, &TopicTab::inspectRow);
    connect(&document, &Document::overlaysChanged, this, &TopicTab::refresh);
    connect(&explorer, &Explorer::findingsChanged, this, &TopicTab::refresh);
    connect(&explorer, &Explorer::sceneChanged, this, &TopicTab::refresh);
    connect(&explorer, &Explorer::selectionChanged, this, [this] { showPlace(explorer_.selection(), 0); });
    job_.onFailure = [this](const QString& explanation) { showNotice(explanation); };
    refresh();
}

QString TopicTab::titleOf(Topic topic) {
    return std::array{tr("Memory"), tr("Precision"), tr("Target"), tr("Node Data"), tr("Activations")}[indexOf(topic)];
}

void TopicTab::addControls() {
    if (topic_ == Topic::NodeData) {
        column_ = new QComboBox;
        column_->setAccessibleName(tr("Column"));
        column_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        addControl(column_);
        connect(column_, &QComboBox::activated, this, [this](int column) {
            document_.overlays().setDataColumn(column);
            document_.setColouring(Topic::NodeData);
        });
    }
    if (topic_ == Topic::Precision) {
        return;
    }
    auto* button = new QPushButton(topic_ == Topic::Memory ? tr("Input Sizes…") : tr("Load Another…"));
    addControl(button);
    connect(button, &QPushButton::clicked, this, [this] {
        if (topic_ == Topic::Memory) {
            (new SizesDialog(document_, this))->open();
        } else {
            askForAttachment(topic_, document_, this);
        }
    });
}

void TopicTab::listColumns() {
    column_->clear();
    if (const NodeDataPtr& figures = explorer_.attachments().nodeData) {
        for (const NodeData::Column& column : figures->columns) {
            column_->addItem(tr("Colour by %1").arg(toQt(shortened(column.title, 40))));
        }
        column_->setCurrentIndex(static_cast<int>(document_.overlays().dataColumn()));
    }
}

void TopicTab::refresh() {
    const FindingsPtr findings = explorer_.findings();
    const GraphId graph = explorer_.scene()->graphId;
    const bool needsFile = topic_ >= Topic::Support;
    // Choosing a row can lead to another graph, and a file's rows are about all of them.
    const std::tuple subject(findings, needsFile ? mainGraph : graph,
                             needsFile ? explorer_.attachments() : Attachments());
    if (std::exchange(subject_, subject) == subject) {
        return;
    }
    job_.cancel();
    if (column_ != nullptr) {
        listColumns();
    }
    if (!document_.overlays().has(topic_)) {
        showNotice(needsFile ? tr("Nothing is loaded for this version of the model.")
                             : tr("This graph has no operators."));
        return;
    }
    showNotice(tr("Working…"));
    if (findings->isComplete() && findings->model == document_.model() && findings->model == explorer_.scene()->model) {
        job_.start([topic = topic_, findings, graph, attached = explorer_.attachments()](
                       const Progress& progress) { return listingOf(topic, findings, graph, attached, progress); },
                   [this](Listing rows) {
                       showListing(std::move(rows));
                       showPlace(explorer_.selection(), 0);
                   });
    }
}

void TopicTab::inspectRow(std::size_t row) {
    const RecordingPtr& recording = explorer_.attachments().recording;
    const std::optional<Place>& place = listing().rows[row].places[0];
    if (const RecordedValue* value = recording && place ? recording->find(*place) : nullptr) {
        emit tensorChosen({recording->nameOf(*value), value->tensor});
    }
}

}  // namespace netloupe
