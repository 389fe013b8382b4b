#pragma once

#include <QWidget>

#include "app/window/tensors/tensor_slice.h"

namespace netloupe {

/// One control for each axis of a tensor of three or more: as rows, as columns, or fixed at a position.
class SliceSelector : public QWidget {
    Q_OBJECT

public:
    explicit SliceSelector(QWidget* parent = nullptr);

    void setShape(const std::vector<std::int64_t>& shape);
    /// To the slice that has this element.
    void moveTo(const std::vector<std::int64_t>& index);
    const TensorSlice& slice() const { return slice_; }

signals:
    void changed();

private:
    void addAxisChoice(const QString& label, int TensorSlice::*own, int TensorSlice::*other);
    void rebuild();

    TensorSlice slice_;
};

}  // namespace netloupe
