#include "app/window/tensors/distribution_charts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QToolButton>
#include <QVBoxLayout>

#include <fmt/format.h>

#include "app/window/tensors/histogram.h"
#include "app/window/widgets/plot_view.h"

namespace netloupe {

DistributionCharts::DistributionCharts()
    : histogram_(new Histogram),
      unzoom_(new QToolButton),
      axis_(new QComboBox),
      ranges_(new PlotView(tr("Channel ranges"))) {
    auto* logarithmic = new QCheckBox(tr("Log count"));
    logarithmic->setChecked(true);
    unzoom_->setText(tr("Zoom Out"));
    unzoom_->setToolTip(tr("Drag across the histogram to zoom in"));
    axis_->setAccessibleName(tr("Channels"));
    axis_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* controls = new QHBoxLayout;
    controls->addWidget(logarithmic);
    controls->addWidget(unzoom_);
    controls->addStretch();
    controls->addWidget(axis_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(histogram_, 4);
    layout->addLayout(controls);
    layout->addWidget(ranges_, 5);
    connect(logarithmic, &QCheckBox::toggled, histogram_, &Histogram::setLogarithmic);
    connect(histogram_, &Histogram::rangeChosen, this, &DistributionCharts::count);
    connect(unzoom_, &QToolButton::clicked, this, [this] { count(whole_.lowest, whole_.highest); });
    connect(axis_, &QComboBox::activated, this, &DistributionCharts::plotAxis);
    connect(ranges_, &PlotView::pointChosen, this, [this](std::size_t entry) {
        const ChannelRanges& ranges = axes_[axis_->currentIndex()];
        emit channelChosen(ranges.axis, static_cast<std::int64_t>(entry) * ranges.step);
    });
    clear();
}

void DistributionCharts::clear() {
    countJob_.cancel();
    rangeJob_.cancel();
    histogram_->setCounts({}, 0, 0);
    unzoom_->setEnabled(false);
    offerAxes({});
}

void DistributionCharts::showTensor(TensorPtr tensor, const Statistics& statistics) {
    constexpr std::size_t bins = 64;
    tensor_ = std::move(tensor);
    whole_ = {statistics.lowest, statistics.highest, bins};
    if (statistics.finite > 0) {
        count(whole_.lowest, whole_.highest);
        rangeJob_.start([shown = tensor_](const Progress& progress) { return channelRangesOf(*shown, progress); },
                        [this](std::vector<ChannelRanges> axes) { offerAxes(std::move(axes)); });
    }
}

void DistributionCharts::count(double lowest, double highest) {
    const Bins bins{lowest, highest, whole_.count};
    unzoom_->setEnabled(lowest != whole_.lowest || highest != whole_.highest);
    countJob_.start([tensor = tensor_, bins](const Progress& progress) { return histogramOf(*tensor, bins, progress); },
                    [this, bins](Histogram::Counts counts) {
                        histogram_->setCounts({std::move(counts)}, bins.lowest, bins.highest);
                    });
}

/// It starts with the axis along which the outliers stand out most.
void DistributionCharts::offerAxes(std::vector<ChannelRanges> axes) {
    axes_ = std::move(axes);
    axis_->clear();
    std::ranges::for_each(axes_, [&](const ChannelRanges& ranges) { axis_->addItem(tr("Axis %1").arg(ranges.axis)); });
    axis_->setCurrentIndex(
        static_cast<int>(std::ranges::max_element(axes_, {}, &ChannelRanges::spread) - axes_.begin()));
    axis_->setEnabled(axes_.size() > 1);
    plotAxis();
}

void DistributionCharts::plotAxis() {
    if (axes_.empty()) {
        ranges_->setPlot({});
        return;
    }
    const ChannelRanges& ranges = axes_[axis_->currentIndex()];
    ranges_->setPlot({.title = "Range by channel",
                      .values = ranges.highs,
                      .lows = ranges.lows,
                      .marked = ranges.widestEntry(),
                      .valueText = [](double number) { return fmt::format("{:.4g}", number); },
                      .pointName =
                          [step = ranges.step](std::size_t entry) {
                              return step == 1 ? fmt::format("channel {}", entry)
                                               : fmt::format("{} channels from {}", step, entry * step);
                          }});
}

}  // namespace netloupe
