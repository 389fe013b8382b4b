#include "app/window/widgets/layouts.h"

namespace netloupe {

void fillSplitter(QSplitter& splitter, std::initializer_list<QWidget*> widgets, int stretching) {
    for (QWidget* widget : widgets) {
        splitter.addWidget(widget);
    }
    if (stretching >= 0) {
        splitter.setStretchFactor(stretching, 1);
    }
}

QSplitter* splitterOf(Qt::Orientation orientation, std::initializer_list<QWidget*> widgets, int stretching) {
    auto* splitter = new QSplitter(orientation);
    fillSplitter(*splitter, widgets, stretching);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
    return splitter;
}

QWidget* stackOf(QWidget* top, QWidget* rest) {
    auto* stack = new QWidget;
    auto* layout = new QVBoxLayout(stack);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(top);
    layout->addWidget(rest, 1);
    return stack;
}

void arrangeAboveTable(QWidget& page, std::initializer_list<QWidget*> controls, QWidget* stretching, QWidget* table) {
    page.setAttribute(Qt::WA_StyledBackground);
    stretching->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 6, 8, 0);
    for (QWidget* control : controls) {
        top->addWidget(control, control == stretching ? 1 : 0);
    }
    auto* layout = new QVBoxLayout(&page);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(table, 1);
}

void discardChildren(QWidget& parent) {
    for (QWidget* child : parent.findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        child->hide();
        child->deleteLater();
    }
}

}  // namespace netloupe
