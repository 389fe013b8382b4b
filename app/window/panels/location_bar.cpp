#include "app/window/panels/location_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QToolButton>

#include "app/render/qt_types.h"
#include "app/window/navigation/explorer.h"
#include "app/window/navigation/highlighter.h"
#include "app/window/widgets/escaping.h"
#include "app/window/widgets/layouts.h"
#include "app/window/widgets/plain_label.h"
#include "core/model/titles.h"
#include "core/pages/captions.h"
#include "core/text/display_text.h"

namespace netloupe {

LocationBar::LocationBar(Explorer& explorer, Highlighter& highlighter)
    : explorer_(explorer),
      highlighter_(highlighter),
      crumbs_(new QWidget),
      graphs_(new QComboBox),
      note_(plainLabel()),
      dismiss_(new QToolButton) {
    setAttribute(Qt::WA_StyledBackground);
    (new QHBoxLayout(crumbs_))->setContentsMargins({});
    crumbs_->layout()->setSpacing(0);
    graphs_->setAccessibleName(tr("Graphs"));
    graphs_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    graphs_->setMinimumContentsLength(22);
    graphs_->setMaxVisibleItems(24);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 3, 8, 3);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (QWidget* widget : std::initializer_list<QWidget*>{crumbs_, note_, dismiss_}) {
        layout->addWidget(widget);
    }
    layout->addStretch();
    layout->addWidget(graphs_);
    hide();

    noticeDelay_.setSingleShot(true);
    noticeDelay_.callOnTimeout(this, [this] {
        isSlow_ = isWorking();
        showNote();
    });
    connect(&explorer, &Explorer::changed, this, &LocationBar::followWork);
    connect(&highlighter, &Highlighter::changed, this, &LocationBar::followWork);
    connect(&explorer, &Explorer::sceneChanged, this, &LocationBar::showGraphs);
    connect(graphs_, &QComboBox::activated, this, [this](int index) { explorer_.goTo(Place{idAt<GraphId>(index)}); });
    connect(dismiss_, &QToolButton::clicked, this, &LocationBar::dismiss);
}

bool LocationBar::isWorking() const {
    return explorer_.isBusy() || highlighter_.isBusy();
}

void LocationBar::followWork() {
    if (isWorking()) {
        noticeDelay_.start(400);
    } else {
        noticeDelay_.stop();
        isSlow_ = false;
    }
    showNote();
}

void LocationBar::dismiss() {
    if (isSlow_) {
        explorer_.cancel();
        highlighter_.cancel();
    } else {
        highlighter_.clearFocus();
    }
}

void LocationBar::showGraphs() {
    constexpr std::size_t mostCrumbs = 5;
    const Model& model = *explorer_.scene()->model;
    if (listed_.lock() != explorer_.scene()->model) {
        listed_ = explorer_.scene()->model;
        QStringList titles;
        for (std::size_t index = 0; index < model.graphs.size(); ++index) {
            titles.append(toQt(graphCaption(model, idAt<GraphId>(index))));
        }
        graphs_->clear();
        graphs_->addItems(titles);
    }
    graphs_->setCurrentIndex(static_cast<int>(explorer_.scene()->graphId));
    discardChildren(*crumbs_);
    const std::vector<GraphId> path = model.pathTo(explorer_.scene()->graphId);
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (i > 0 && i + mostCrumbs <= path.size()) {
            continue;
        }
        auto* crumb = new QToolButton;
        crumb->setText(withoutMnemonic(toQt(shortened(breadcrumbOf(model, path[i]), 28))));
        crumb->setToolTip(plainTooltip(toQt(shortened(graphTitle(model, path[i]), 200))));
        const Place target = i + 1 < path.size() ? model[path[i + 1]].parent.value_or(Place()) : Place{path[i]};
        connect(crumb, &QToolButton::clicked, this, [this, target] { explorer_.goTo(target); });
        if (i > 0) {
            const bool followsGap = i > 1 && i + mostCrumbs == path.size() + 1;
            crumbs_->layout()->addWidget(plainLabel(followsGap ? "› … ›" : "›", "faint"));
        }
        crumbs_->layout()->addWidget(crumb);
    }
    showNote();
}

void LocationBar::showNote() {
    const bool hasGraphs = graphs_->count() > 1;
    note_->setText(isSlow_ ? tr("Laying out…") : highlighter_.focusNote());
    note_->setToolTip(plainTooltip(note_->text()));
    dismiss_->setText(isSlow_ ? tr("Cancel") : tr("Clear"));
    dismiss_->setVisible(!note_->text().isEmpty());
    crumbs_->setVisible(hasGraphs && note_->text().isEmpty());
    graphs_->setVisible(hasGraphs);
    setVisible(hasGraphs || !note_->text().isEmpty());
}

}  // namespace netloupe
