#include "app/window/tensors/tensor_inspector.h"

#include <QGridLayout>
#include <QProgressBar>
#include <QPushButton>
#include <algorithm>

#include <fmt/format.h>

#include "app/files/tensor_files.h"
#include "app/render/qt_types.h"
#include "app/window/tensors/cell_reader.h"
#include "app/window/tensors/heat_map.h"
#include "app/window/tensors/histogram.h"
#include "app/window/tensors/reading_selector.h"
#include "app/window/tensors/slice_selector.h"
#include "app/window/tensors/tensor_grid.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/saving.h"
#include "core/pages/captions.h"
#include "core/tensor/statistics.h"
#include "core/tensor/statistics_text.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

constexpr std::int64_t heatMapSide = 192;

std::vector<std::int64_t> evenSample(std::int64_t length) {
    std::vector<std::int64_t> positions(std::min(length, heatMapSide));
    for (std::int64_t i = 0; i < std::ssize(positions); ++i) {
        positions[i] = i * length / std::ssize(positions);
    }
    return positions;
}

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
      histogram_(new Histogram),
      heatMap_(new HeatMap),
      heatCaption_(plainLabel({}, "faint")),
      selector_(new SliceSelector),
      grid_(new TensorGrid),
      cursor_(plainLabel({}, "faint")) {
    setAttribute(Qt::WA_StyledBackground);
    arrange();
    connect(readings_, &ReadingSelector::changed, this, &TensorInspector::showTensor);
    connect(save_, &QPushButton::clicked, this, &TensorInspector::save);
    connect(selector_, &SliceSelector::changed, this, &TensorInspector::showSlice);
    connect(grid_, &TensorGrid::cursorDescribed, cursor_, &QLabel::setText);
    connect(heatMap_, &HeatMap::pointChosen, this, [this](double down, double across) {
        const TensorSlice& slice = selector_->slice();
        grid_->moveTo({static_cast<std::int64_t>(down * static_cast<double>(slice.rows())),
                       static_cast<std::int64_t>(across * static_cast<double>(slice.columns()))});
    });
    connect(cancel_, &QPushButton::clicked, this, [this] {
        if (statisticsJob_.isRunning()) {
            statisticsJob_.cancel();
            showMeasuring(false);
        } else {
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

void TensorInspector::arrange() {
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
    top->addWidget(readings_);
    top->addWidget(save_);
    auto* figures = new QVBoxLayout;
    figures->addWidget(statistics_, 1);
    figures->addWidget(progressBar_);
    figures->addWidget(cancel_);
    auto* charts = new QVBoxLayout;
    charts->addWidget(histogram_, 2);
    charts->addWidget(heatMap_, 3);
    charts->addWidget(heatCaption_);
    auto* values = new QVBoxLayout;
    values->addWidget(selector_);
    values->addWidget(grid_, 1);
    values->addWidget(cursor_);
    auto* layout = new QGridLayout(this);
    layout->setHorizontalSpacing(18);
    layout->addLayout(top, 0, 0, 1, 3);
    layout->addLayout(figures, 1, 0);
    layout->addLayout(charts, 1, 1);
    layout->addLayout(values, 1, 2);
    layout->setColumnMinimumWidth(0, 190);
    layout->setColumnMinimumWidth(1, 256);
    layout->setColumnStretch(2, 1);
    layout->setRowStretch(1, 1);
    setFocusProxy(grid_);
}

bool TensorInspector::isUpToDate() const {
    return readings_->isUpToDate() && !statisticsJob_.isRunning() && !heatJob_.isRunning() && grid_->isUpToDate();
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
    selector_->setShape(reader_ ? shown_->shape : std::vector<std::int64_t>());
    showSlice();
    measure();
}

void TensorInspector::showSlice() {
    const TensorSlice& slice = selector_->slice();
    cursor_->clear();
    grid_->showSlice(reader_, slice);
    heatJob_.cancel();
    heatCaption_->clear();
    heatMap_->setValues({}, 1);
    if (!reader_ || shown_->dtype == ElementType::String || shown_->elementCount() == 0) {
        return;
    }
    heatCaption_->setText(std::max(slice.rows(), slice.columns()) > heatMapSide ? tr("An even sample of this slice")
                                                                                : tr("This slice"));
    heatJob_.start(
        [reader = reader_, slice](const Progress& progress) {
            std::vector<double> values;
            std::ranges::transform(
                reader->read(slice, evenSample(slice.rows()), evenSample(slice.columns()), progress.stop),
                std::back_inserter(values), magnitudeOf);
            return values;
        },
        [this, columns = std::min(slice.columns(), heatMapSide)](std::vector<double> values) {
            heatMap_->setValues(std::move(values), static_cast<int>(columns));
        });
}

void TensorInspector::showMeasuring(bool isUnderWay) {
    progressBar_->setValue(0);
    progressBar_->setVisible(isUnderWay);
    cancel_->setText(isUnderWay ? tr("Cancel") : tr("Compute Statistics"));
    cancel_->setVisible(isUnderWay || statistics_->text().isEmpty());
}

void TensorInspector::measure() {
    statistics_->clear();
    histogram_->setCounts({}, 0, 0);
    showMeasuring(true);
    statisticsJob_.start(
        [tensor = shown_](const Progress& progress) {
            const auto half = [&](double start) {
                return Progress{progress.stop,
                                [&progress, start](double share) { progress.report(start + share / 2); }};
            };
            const Statistics statistics = statisticsOf(*tensor, half(0));
            return std::pair(statistics, statistics.finite > 0 ? histogramOf(*tensor, statistics, 64, half(0.5))
                                                               : std::vector<std::uint64_t>());
        },
        [this](const auto& result) {
            statistics_->setText(statisticsText(result.first));
            histogram_->setCounts(result.second, result.first.lowest, result.first.highest);
            showMeasuring(false);
        });
}

void TensorInspector::save() {
    askAndSave(this, {tr("Save Tensor"), toQt(tensorWriter().tensorFile.filter()), toQt(subject_.name), model_,
                      [tensor = shown_](const std::string& path, const Progress& progress) {
                          saveTensor(*tensor, path, progress);
                      }});
}

}  // namespace netloupe
