#pragma once

#include <QWidget>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace netloupe {

/// The counts of one set of numbers as bars, and perhaps those of a second as a line over them.
class Histogram : public QWidget {
    Q_OBJECT

public:
    using Counts = std::vector<std::uint64_t>;

    explicit Histogram(QWidget* parent = nullptr);

    void setCounts(std::array<Counts, 2> counts, double lowest, double highest);
    const std::array<Counts, 2>& counts() const { return counts_; }
    void setLogarithmic(bool isLogarithmic);

signals:
    /// By dragging across it.
    void rangeChosen(double lowest, double highest);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    double valueAt(double x) const;

    std::array<Counts, 2> counts_;
    double lowest_ = 0;
    double highest_ = 0;
    bool isLogarithmic_ = true;
    /// Where a drag began, and where it is.
    std::optional<std::array<double, 2>> drag_;
};

}  // namespace netloupe
