#include "app/window/panels/pair_charts.h"

#include <QVBoxLayout>
#include <algorithm>

#include <fmt/format.h>

#include "app/window/tensors/histogram.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/plot_view.h"

namespace netloupe {

PairCharts::PairCharts()
    : caption_(plainLabel({}, "faint")), histogram_(new Histogram), channels_(new PlotView(tr("Channels"))) {
    caption_->setMinimumWidth(1);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(8, 0, 8, 0);
    top->addWidget(caption_);
    top->addWidget(histogram_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(top, 1);
    layout->addWidget(channels_, 1);
    job_.onFailure = [this](const QString& explanation) { caption_->setText(explanation); };
}

void PairCharts::plotChannels(const std::vector<ErrorSums>& channels) {
    Plot plot{.title = "SQNR by channel", .valueText = decibelText, .pointName = [](std::size_t channel) {
                  return fmt::format("channel {}", channel);
              }};
    std::ranges::transform(channels, std::back_inserter(plot.values), &ErrorSums::signalToNoise);
    plot.marked = std::ranges::min_element(plot.values) - plot.values.begin();
    channels_->setPlot(std::move(plot));
}

void PairCharts::showPair(const std::shared_ptr<const LayerComparison>& comparison,
                          const LayerComparison::Entry* entry) {
    constexpr std::size_t bins = 64;
    job_.cancel();
    histogram_->setCounts({}, 0, 0);
    channels_->setPlot({});
    if (entry == nullptr || entry->weights.empty() || entry->weights[0].channels.empty()) {
        caption_->setText(tr("Choose a layer with a product to see its weights."));
        return;
    }
    caption_->setText(tr("Bars: the first. Line: the second. Log count."));
    plotChannels(entry->weights[0].channels);
    job_.start(
        [comparison, entry](const Progress& progress) {
            return weightHistogramsOf(comparison->sides, *entry, bins, progress);
        },
        [this](WeightHistograms both) { histogram_->setCounts(std::move(both.counts), both.lowest, both.highest); });
}

}  // namespace netloupe
