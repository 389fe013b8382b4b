#pragma once

#include <QWidget>
#include <cstdint>
#include <vector>

namespace netloupe {

class Histogram : public QWidget {
    Q_OBJECT

public:
    explicit Histogram(QWidget* parent = nullptr);
    void setCounts(std::vector<std::uint64_t> counts, double lowest, double highest);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    std::vector<std::uint64_t> counts_;
    double lowest_ = 0;
    double highest_ = 0;
};

}  // namespace netloupe
