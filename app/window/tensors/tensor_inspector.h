#pragma once

#include <QWidget>

#include "app/window/widgets/job.h"
#include "core/model/model.h"
#include "core/tensor/named_tensor.h"
#include "core/tensor/statistics.h"

class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QToolButton;

namespace netloupe {

class CellReader;
class DistributionCharts;
class HeatMap;
class ReadingSelector;
class SliceSelector;
class TensorGrid;

/// One tensor: its values, statistics and pictures of them.
class TensorInspector : public QWidget {
    Q_OBJECT

public:
    explicit TensorInspector(QWidget* parent = nullptr);
    ~TensorInspector() override;

    void inspect(const NamedTensor& subject, ModelPtr model);
    const NamedTensor& subject() const { return subject_; }
    const ModelPtr& model() const { return model_; }
    bool isUpToDate() const;

private:
    QLayout* makeJumps();
    void arrange();
    void showTensor();
    void showSlice();
    void drawHeatMap();
    void measure();
    void showMeasuring(bool isUnderWay);
    void showStatistics(const Statistics& statistics);
    void jumpTo(const std::vector<std::int64_t>& index);
    void findNext();
    void save();

    NamedTensor subject_;
    ModelPtr model_;
    TensorPtr shown_;
    std::shared_ptr<CellReader> reader_;
    QLabel* heading_;
    ReadingSelector* readings_;
    QPushButton* save_;
    QLabel* statistics_;
    QProgressBar* progressBar_;
    QPushButton* cancel_;
    /// To the minimum, the maximum, and the first NaN or infinity.
    std::array<QToolButton*, 3> jumps_{};
    Statistics measured_;
    DistributionCharts* charts_;
    HeatMap* heatMap_;
    QLabel* heatCaption_;
    SliceSelector* selector_;
    TensorGrid* grid_;
    QLabel* cursor_;
    QLineEdit* find_;
    /// The element after the last match.
    std::uint64_t findFrom_ = 0;
    Job findJob_;
    Job statisticsJob_;
    Job heatJob_;
};

}  // namespace netloupe
