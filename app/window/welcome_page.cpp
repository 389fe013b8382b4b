#include "app/window/welcome_page.h"

#include <QCoreApplication>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/render/qt_paths.h"
#include "app/render/qt_types.h"
#include "app/window/path_titles.h"
#include "app/window/widgets/escaping.h"
#include "app/window/widgets/icons.h"
#include "app/window/widgets/layouts.h"
#include "app/window/widgets/plain_label.h"
#include "core/platform/installation.h"
#include "formats/registry.h"
#include "resources/embedded.h"

namespace netloupe {

WelcomePage::WelcomePage(QWidget* parent) : QWidget(parent), recent_(new QWidget) {
    setAttribute(Qt::WA_StyledBackground);
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap({96, 96}, devicePixelRatioF()));
    QStringList formats;
    for (const Format& format : allFormats()) {
        formats.append(toQt(format.name));
    }

    auto* open = new QPushButton(tr("Open a Model…"));
    open->setProperty("role", "primary");
    auto* sample = new QPushButton(tr("Try the Sample"));
    connect(open, &QPushButton::clicked, this, &WelcomePage::browseRequested);
    connect(sample, &QPushButton::clicked, this,
            [this] { emit fileChosen(pathToQt(platform::sharedFilePath(embedded::sampleModelName))); });
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(open);
    buttons->addWidget(sample);
    buttons->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addStretch(2);
    for (QLabel* label :
         {logo, plainLabel(tr("Drop a model here"), "heading"), plainLabel(formats.join(" · "), "faint")}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        layout->addWidget(label);
    }
    layout->addSpacing(8);
    layout->addLayout(buttons);
    (new QVBoxLayout(recent_))->setSpacing(0);
    layout->addWidget(recent_, 0, Qt::AlignCenter);
    layout->addStretch(3);
}

void WelcomePage::setRecentFiles(const QStringList& paths) {
    discardChildren(*recent_);
    const QStringList shown = paths.first(std::min<qsizetype>(paths.size(), 6));
    QStringList titles = titlesOfPaths(shown);
    for (const QString& path : shown) {
        auto* button = new QToolButton;
        button->setProperty("role", "link");
        button->setText(withoutMnemonic(titles.takeFirst()));
        button->setToolTip(plainTooltip(toQt(pathFromQt(path))));
        connect(button, &QToolButton::clicked, this, [this, path] { emit fileChosen(path); });
        recent_->layout()->addWidget(button);
        recent_->layout()->setAlignment(button, Qt::AlignCenter);
    }
}

}  // namespace netloupe
