#pragma once

#include <QWidget>

#include "app/window/widgets/job.h"
#include "core/tensor/outliers.h"
#include "core/tensor/statistics.h"

class QComboBox;
class QToolButton;

namespace netloupe {

class Histogram;
class PlotView;

/// A tensor's histogram, which can be zoomed, above the range of each of its channels.
class DistributionCharts : public QWidget {
    Q_OBJECT

public:
    DistributionCharts();

    void clear();
    void showTensor(TensorPtr tensor, const Statistics& statistics);
    bool isUpToDate() const { return !countJob_.isRunning() && !rangeJob_.isRunning(); }

signals:
    void channelChosen(std::size_t axis, std::int64_t position);

private:
    void count(double lowest, double highest);
    void offerAxes(std::vector<ChannelRanges> axes);
    void plotAxis();

    TensorPtr tensor_;
    Bins whole_;
    std::vector<ChannelRanges> axes_;
    Histogram* histogram_;
    QToolButton* unzoom_;
    QComboBox* axis_;
    PlotView* ranges_;
    Job countJob_;
    Job rangeJob_;
};

}  // namespace netloupe
