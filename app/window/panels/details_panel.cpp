#include "app/window/panels/details_panel.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QMenu>
#include <QScrollBar>

#include "app/files/references.h"
#include "app/render/qt_types.h"
#include "app/window/navigation/explorer.h"
#include "app/window/panels/page_markup.h"
#include "core/model/overloaded.h"
#include "core/pages/pages.h"

namespace netloupe {

DetailsPanel::DetailsPanel(Explorer& explorer) : explorer_(explorer) {
    setAccessibleName(tr("Properties"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setTextInteractionFlags(Qt::TextBrowserInteraction | Qt::TextSelectableByKeyboard);
    document()->setDocumentMargin(14);
    // A bar that came and went would have each long page laid out twice. An idle one is disabled, and so not seen.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QScrollBar* bar = verticalScrollBar();
    bar->setEnabled(false);
    connect(bar, &QScrollBar::rangeChanged, bar, [bar](int least, int most) { bar->setEnabled(most > least); });
    connect(this, &QTextBrowser::anchorClicked, this, &DetailsPanel::follow);
    connect(&explorer, &Explorer::selectionChanged, this, &DetailsPanel::followSelection);
    connect(&explorer, &Explorer::findingsChanged, this, &DetailsPanel::followSelection);
    job_.onFailure = [this](const QString& message) { setPlainText(message); };
}

void DetailsPanel::followSelection() {
    const auto* whole = explorer_.selectedWhole();
    if (explorer_.selectedGroup() != rootGroup) {
        showSubject({.place = {explorer_.scene()->graphId},
                     .groups = explorer_.scene()->groups,
                     .group = explorer_.selectedGroup()});
    } else if (whole != nullptr) {
        showSubject({.place = explorer_.selection(),
                     .layers = explorer_.scene()->layers,
                     .layer = whole->layer,
                     .bundle = whole->bundle});
    } else {
        showPlace(explorer_.selection());
    }
}

void DetailsPanel::showPlace(const Place& place) {
    showSubject({.place = place});
}

void DetailsPanel::showSubject(const PageSubject& subject) {
    FindingsPtr findings = explorer_.findings();
    const bool isSame = findings_ && findings->model == findings_->model && subject == subject_;
    if (!isSame || findings != findings_) {
        findings_ = std::move(findings);
        subject_ = subject;
        if (!isSame) {
            unfolded_.clear();
        }
        rewrite(isSame);
    }
}

void DetailsPanel::setTheme(const Theme& theme) {
    if (std::exchange(theme_, &theme) != &theme && findings_) {
        rewrite(true);
    }
}

void DetailsPanel::refresh() {
    if (findings_) {
        rewrite(true);
    }
}

void DetailsPanel::rewrite(bool keepPosition) {
    const PageContext context{findings_, unfolded_, referencesOf(*findings_->model), explorer_.attachments()};
    job_.start([context, subject = subject_,
                theme = theme_](const Progress&) { return markupOf(subject.page(context), *theme); },
               [this, keepPosition](PageMarkup page) {
                   const int position = keepPosition ? verticalScrollBar()->value() : 0;
                   links_ = std::move(page.links);
                   linkedModel_ = findings_->model;
                   setHtml(page.html);
                   verticalScrollBar()->setValue(position);
               });
}

void DetailsPanel::follow(const QUrl& anchor) {
    if (linkedModel_ != findings_->model) {
        return;
    }
    std::visit(Overloaded{
                   [&](const Place& place) { explorer_.goTo(place); },
                   [&](const NamedTensor& tensor) { emit tensorChosen(tensor); },
                   [](const Reference& reference) { QDesktopServices::openUrl(toQt(reference.address)); },
                   [&](const Unfold& unfold) {
                       unfolded_[unfold.key] = unfold.level;
                       rewrite(true);
                   },
                   [&](const CopyText& copy) {
                       copyJob_.start([copy, keptAlive = linkedModel_](const Progress&) { return toQt(copy.text()); },
                                      [](const QString& text) { QGuiApplication::clipboard()->setText(text); });
                   },
               },
               links_.at(anchor.toString().toUInt()));
}

/// The standard menu would offer to copy a link's address, which means nothing outside the page.
void DetailsPanel::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy"), this, &QTextEdit::copy)->setEnabled(textCursor().hasSelection());
    menu->addAction(tr("Copy &All"), this, [this] { QGuiApplication::clipboard()->setText(toPlainText()); });
    menu->addAction(tr("&Select All"), this, &QTextEdit::selectAll);
    menu->popup(event->globalPos());
}

}  // namespace netloupe
