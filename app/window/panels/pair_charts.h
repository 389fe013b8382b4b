#pragma once

#include <QWidget>

#include "app/window/widgets/job.h"
#include "core/pairing/layer_comparison.h"

class QLabel;

namespace netloupe {

class Histogram;
class PlotView;

/// The weights of a pair of layers: their histograms over one another, and the error of each channel.
class PairCharts : public QWidget {
    Q_OBJECT

public:
    PairCharts();

    /// Null for none.
    void showPair(const std::shared_ptr<const LayerComparison>& comparison, const LayerComparison::Entry* entry);
    bool isUpToDate() const { return !job_.isRunning(); }

private:
    void plotChannels(const std::vector<ErrorSums>& channels);

    QLabel* caption_;
    Histogram* histogram_;
    PlotView* channels_;
    Job job_;
};

}  // namespace netloupe
