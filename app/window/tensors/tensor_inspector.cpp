#include "app/window/tensors/tensor_inspector.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>
#include <algorithm>

#include <fmt/format.h>

#include "app/files/tensor_files.h"
#include "app/render/qt_types.h"
#include "app/window/tensors/cell_reader.h"
#include "app/window/tensors/distribution_charts.h"
#include "app/window/tensors/heat_map.h"
#include "app/window/tensors/reading_selector.h"
#include "app/window/tensors/slice_selector.h"
#include "app/window/tensors/tensor_grid.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/saving.h"
#include "core/pages/captions.h"
#include "core/tensor/statistics.h"
#include "core/tensor/statistics_text.h"
#include "core/tensor/text_search.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

QString statisticsText(const Statistics& statistics) {
    QString text = "<table cellspacing='3'>";
    for (const auto& [label, figure] : describeStatistics(statistics)) {
        text += toQt(fmt::format("<tr><td>{}&nbsp;&nbsp;</td><td>{}</td></tr>", label, figure));
    }
    return text + "</table>";
}

}  // namespace

TensorInspector::TensorInspector(QWidget* parent)
    : QWidget(parent),
      heading_(plainLabel()),
      readings_(new ReadingSelector),
      save_(new QPushButton(tr("Save as %1…").arg(toQt(tensorWriter().tensorFile.extension)))),
      statistics_(plainLabel()),
      progressBar_(new QProgressBar),
      cancel_(new QPushButton),
      charts_(new DistributionCharts),
      heatMap_(new HeatMap),
      heatCaption_(plainLabel({}, "faint")),
      selector_(new SliceSelector),
      grid_(new TensorGrid),
      cursor_(plainLabel({}, "faint")),
      find_(new QLineEdit) {
    setAttribute(Qt::WA_StyledBackground);
    arrange();
    connect(readings_, &ReadingSelector::changed, this, &TensorInspector::showTensor);
    connect(save_, &QPushButton::clicked, this, &TensorInspector::save);
    connect(find_, &QLineEdit::returnPressed, this, &TensorInspector::findNext);
    connect(find_, &QLineEdit::textEdited, this, [this] {
        findFrom_ = 0;
        findNext();
    });
    findJob_.onFailure = [this](const QString& explanation) { cursor_->setText(explanation); };
    connect(selector_, &SliceSelector::changed, this, &TensorInspector::showSlice);
    connect(grid_, &TensorGrid::cursorDescribed, cursor_, &QLabel::setText);
    connect(heatMap_, &HeatMap::elementChosen, this, [this](std::int64_t row, std::int64_t column) {
        grid_->moveTo({row, column});
    });
    connect(charts_, &DistributionCharts::channelChosen, this, [this](std::size_t axis, std::int64_t position) {
        std::vector<std::int64_t> index = selector_->slice().indexAt(0, 0);
        index[axis] = position;
        jumpTo(index);
    });
    connect(cancel_, &QPushButton::clicked, this, [this] {
        if (statisticsJob_.isRunning()) {
            statisticsJob_.cancel();
            heatJob_.cancel();
            showMeasuring(false);
        } else {
            drawHeatMap();
            measure();
        }
    });
    statisticsJob_.onProgress = [this](double share) { progressBar_->setValue(qRound(share * 100)); };
    statisticsJob_.onFailure = [this](const QString& explanation) {
        statistics_->setText(explanation.toHtmlEscaped());
        showMeasuring(false);
    };
}

TensorInspector::~TensorInspector() {
    if (reader_) {
        reader_->abandon();
    }
}

QLayout* TensorInspector::makeJumps() {
    constexpr std::array positions{&Statistics::lowestAt, &Statistics::highestAt, &Statistics::nonFiniteAt};
    const std::array titles{tr("To Min"), tr("To Max"), tr("To NaN")};
    auto* row = new QHBoxLayout;
    for (std::size_t i = 0; i < jumps_.size(); ++i) {
        jumps_[i] = new QToolButton;
        jumps_[i]->setText(titles[i]);
        row->addWidget(jumps_[i]);
        connect(jumps_[i], &QToolButton::clicked, this,
                [this, position = positions[i]] { jumpTo(selector_->slice().indexOfElement(measured_.*position)); });
    }
    return row;
}

void TensorInspector::jumpTo(const std::vector<std::int64_t>& index) {
    selector_->moveTo(index);
    const TensorSlice& slice = selector_->slice();
    grid_->moveTo({slice.rowAxis >= 0 ? index[slice.rowAxis] : 0, slice.columnAxis >= 0 ? index[slice.columnAxis] : 0});
    grid_->setFocus();
}

void TensorInspector::findNext() {
    findJob_.start([tensor = shown_, text = find_->text().toStdString(),
                    first = findFrom_](const Progress& progress) { return findText(*tensor, text, first, progress); },
                   [this](std::optional<std::uint64_t> found) {
                       if (!found) {
                           cursor_->setText(tr("No element has this text."));
                           return;
                       }
                       findFrom_ = *found + 1;
                       jumpTo(selector_->slice().indexOfElement(*found));
                       find_->setFocus();
                   });
}

void TensorInspector::arrange() {
    find_->setAccessibleName(tr("Find text"));
    find_->setPlaceholderText(tr("Find text; Enter for the next"));
    for (QLabel* label : {heading_, statistics_, cursor_}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    statistics_->setTextFormat(Qt::RichText);
    statistics_->setWordWrap(true);
    statistics_->setAlignment(Qt::AlignTop);
    progressBar_->setTextVisible(false);
    auto* top = new QHBoxLayout;
    top->addWidget(heading_, 1);
    top->addWidget(find_);
    top->addWidget(readings_);
    top->addWidget(save_);
    auto* figures = new QVBoxLayout;
    figures->addWidget(statistics_, 1);
    figures->addWidget(progressBar_);
    figures->addWidget(cancel_);
    auto* map = new QVBoxLayout;
    map->addWidget(heatMap_, 1);
    map->addWidget(heatCaption_);
    auto* below = new QHBoxLayout;
    below->addWidget(cursor_, 1);
    below->addLayout(makeJumps());
    auto* values = new QVBoxLayout;
    values->addWidget(selector_);
    values->addWidget(grid_, 1);
    values->addLayout(below);
    auto* layout = new QGridLayout(this);
    layout->setHorizontalSpacing(18);
    layout->addLayout(top, 0, 0, 1, 4);
    layout->addLayout(figures, 1, 0);
    layout->addWidget(charts_, 1, 1);
    layout->addLayout(map, 1, 2);
    layout->addLayout(values, 1, 3);
    layout->setColumnMinimumWidth(0, 190);
    layout->setColumnStretch(1, 2);
    layout->setColumnStretch(3, 3);
    layout->setRowStretch(1, 1);
    setFocusProxy(grid_);
}

bool TensorInspector::isUpToDate() const {
    return readings_->isUpToDate() && !statisticsJob_.isRunning() && !heatJob_.isRunning() && grid_->isUpToDate() &&
           charts_->isUpToDate() && !findJob_.isRunning();
}

void TensorInspector::inspect(const NamedTensor& subject, ModelPtr model) {
    subject_ = subject;
    model_ = std::move(model);
    readings_->setSubject(subject, model_);
    showTensor();
}

void TensorInspector::showTensor() {
    shown_ = readings_->chosen();
    heading_->setText(toQt(tensorCaption(subject_.name, *shown_)));
    if (reader_) {
        reader_->abandon();
    }
    reader_ = shown_->state == DataState::Present ? std::make_shared<CellReader>(shown_) : nullptr;
    save_->setEnabled(reader_ != nullptr);
    findJob_.cancel();
    findFrom_ = 0;
    find_->setVisible(reader_ && shown_->dtype == ElementType::String);
    selector_->setShape(reader_ ? shown_->shape : std::vector<std::int64_t>());
    showSlice();
    measure();
}

void TensorInspector::showSlice() {
    const TensorSlice& slice = selector_->slice();
    cursor_->clear();
    grid_->showSlice(reader_, slice);
    drawHeatMap();
}

void TensorInspector::drawHeatMap() {
    const TensorSlice& slice = selector_->slice();
    heatJob_.cancel();
    heatCaption_->clear();
    heatMap_->setPlane({});
    if (!reader_ || shown_->dtype == ElementType::String || shown_->elementCount() == 0) {
        return;
    }
    const bool isShrunk = std::max(slice.rows(), slice.columns()) > HeatMap::longestSide;
    heatCaption_->setText(isShrunk ? tr("Largest in each spot") : tr("This slice"));
    heatJob_.start(
        [tensor = shown_, plane = slice.plane()](const Progress& progress) {
            return shrinkByMagnitude(*tensor, plane, HeatMap::longestSide, progress);
        },
        [this](ShrunkPlane plane) { heatMap_->setPlane(std::move(plane)); });
}

void TensorInspector::showMeasuring(bool isUnderWay) {
    progressBar_->setValue(0);
    progressBar_->setVisible(isUnderWay);
    cancel_->setText(isUnderWay ? tr("Cancel") : tr("Compute Statistics"));
    cancel_->setVisible(isUnderWay || statistics_->text().isEmpty());
}

void TensorInspector::measure() {
    statistics_->clear();
    charts_->clear();
    std::ranges::for_each(jumps_, [](QToolButton* jump) { jump->setEnabled(false); });
    showMeasuring(true);
    statisticsJob_.start([tensor = shown_](const Progress& progress) { return statisticsOf(*tensor, progress); },
                         [this](const Statistics& statistics) { showStatistics(statistics); });
}

void TensorInspector::showStatistics(const Statistics& statistics) {
    measured_ = statistics;
    statistics_->setText(statisticsText(statistics));
    charts_->showTensor(shown_, statistics);
    jumps_[0]->setEnabled(statistics.finite > 0);
    jumps_[1]->setEnabled(statistics.finite > 0);
    jumps_[2]->setEnabled(statistics.nans + statistics.infinities > 0);
    jumps_[2]->setText(statistics.nans == 0 && statistics.infinities > 0 ? tr("To Infinity") : tr("To NaN"));
    showMeasuring(false);
}

void TensorInspector::save() {
    askAndSave(this, {tr("Save Tensor"), toQt(tensorWriter().tensorFile.filter()), toQt(subject_.name), model_,
                      [tensor = shown_](const std::string& path, const Progress& progress) {
                          saveTensor(*tensor, path, progress);
                      }});
}

}  // namespace netloupe
