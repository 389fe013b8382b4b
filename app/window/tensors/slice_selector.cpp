#include "app/window/tensors/slice_selector.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>

#include "app/window/widgets/layouts.h"
#include "app/window/widgets/plain_label.h"

namespace netloupe {
namespace {

constexpr int mostSelectors = 16;

}  // namespace

SliceSelector::SliceSelector(QWidget* parent) : QWidget(parent) {
    (new QHBoxLayout(this))->setContentsMargins({});
    layout()->setAlignment(Qt::AlignLeft);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void SliceSelector::setShape(const std::vector<std::int64_t>& shape) {
    if (shape != slice_.shape || shape.empty()) {
        slice_ = TensorSlice::opening(shape);
        rebuild();
    }
}

void SliceSelector::addAxisChoice(const QString& label, int TensorSlice::*own, int TensorSlice::*other) {
    auto* choice = new QComboBox;
    choice->setAccessibleName(label);
    for (int axis = 0; axis < std::min<std::ptrdiff_t>(std::ssize(slice_.shape), mostSelectors); ++axis) {
        choice->addItem(tr("axis %1").arg(axis));
    }
    choice->setCurrentIndex(slice_.*own);
    connect(choice, &QComboBox::activated, this, [this, own, other](int axis) {
        if (slice_.*other == axis) {
            slice_.*other = slice_.*own;
        }
        slice_.*own = axis;
        rebuild();
        emit changed();
    });
    layout()->addWidget(plainLabel(label, "faint"));
    layout()->addWidget(choice);
}

void SliceSelector::moveTo(const std::vector<std::int64_t>& index) {
    const std::uint64_t before = slice_.elementAt(0, 0);
    slice_.position = index;
    if (slice_.elementAt(0, 0) != before) {
        rebuild();
        emit changed();
    }
}

void SliceSelector::rebuild() {
    discardChildren(*this);
    setVisible(slice_.shape.size() > 2);
    if (slice_.shape.size() <= 2) {
        return;
    }
    addAxisChoice(tr("rows"), &TensorSlice::rowAxis, &TensorSlice::columnAxis);
    addAxisChoice(tr("columns"), &TensorSlice::columnAxis, &TensorSlice::rowAxis);
    for (int axis = 0; axis < std::min<std::ptrdiff_t>(std::ssize(slice_.shape), mostSelectors); ++axis) {
        if (axis == slice_.rowAxis || axis == slice_.columnAxis || slice_.shape[axis] < 2) {
            continue;
        }
        // A plain spin box stops at 2^31.
        auto* position = new QDoubleSpinBox;
        position->setAccessibleName(tr("axis %1").arg(axis));
        position->setDecimals(0);
        position->setRange(0, static_cast<double>(slice_.shape[axis] - 1));
        position->setValue(static_cast<double>(slice_.position[axis]));
        connect(position, &QDoubleSpinBox::valueChanged, this, [this, axis](double value) {
            slice_.position[axis] = static_cast<std::int64_t>(value);
            emit changed();
        });
        layout()->addWidget(plainLabel(tr("axis %1 at").arg(axis), "faint"));
        layout()->addWidget(position);
    }
}

}  // namespace netloupe
