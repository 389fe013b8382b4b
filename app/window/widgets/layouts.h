#pragma once

#include <QBoxLayout>
#include <QSplitter>

namespace netloupe {

/// The widget at position `stretching` takes what room there is to spare; without one, all share it.
void fillSplitter(QSplitter& splitter, std::initializer_list<QWidget*> widgets, int stretching);
QSplitter* splitterOf(Qt::Orientation orientation, std::initializer_list<QWidget*> widgets, int stretching = -1);

/// `top` directly above `rest`, which stretches.
QWidget* stackOf(QWidget* top, QWidget* rest);

/// Fills `page` with a row of controls above a table.
void arrangeAboveTable(QWidget& page, std::initializer_list<QWidget*> controls, QWidget* stretching, QWidget* table);

/// One of them may be sending the signal that led here, so they are deleted later.
void discardChildren(QWidget& parent);

}  // namespace netloupe
