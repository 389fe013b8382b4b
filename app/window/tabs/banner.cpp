#include "app/window/tabs/banner.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include "app/window/widgets/icons.h"
#include "app/window/widgets/plain_label.h"

namespace netloupe {

Banner::Banner(QWidget* parent) : QWidget(parent), text_(plainLabel()), action_(new QPushButton) {
    setAttribute(Qt::WA_StyledBackground);
    setAccessibleName(tr("Banner"));
    text_->setWordWrap(true);
    text_->setMinimumWidth(1);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* close = new QToolButton;
    close->setIcon(symbolIcon("close"));
    close->setAccessibleName(tr("Dismiss"));
    close->setToolTip(tr("Dismiss"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 5, 6, 5);
    layout->addWidget(text_, 1);
    layout->addWidget(action_);
    layout->addWidget(close);
    hide();

    connect(action_, &QPushButton::clicked, this, &Banner::actionChosen);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
}

void Banner::showMessage(const QString& text, const QString& action) {
    text_->setText(text);
    action_->setText(action);
    action_->setVisible(!action.isEmpty());
    show();
}

}  // namespace netloupe
