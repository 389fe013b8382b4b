#include "app/window/tabs/notice_page.h"

#include <QDir>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

#include "app/render/qt_paths.h"
#include "app/render/qt_types.h"
#include "app/window/widgets/plain_label.h"
#include "core/text/display_text.h"
#include "core/text/file_titles.h"

namespace netloupe {

NoticePage::NoticePage(QWidget* parent)
    : QWidget(parent),
      heading_(plainLabel({}, "heading")),
      detail_(plainLabel({}, "faint")),
      progressBar_(new QProgressBar),
      choices_(new QListWidget),
      button_(new QPushButton) {
    setAttribute(Qt::WA_StyledBackground);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(80, 0, 80, 0);
    layout->setSpacing(14);
    layout->addStretch(2);
    for (QLabel* label : {heading_, detail_}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setMinimumWidth(1);
        layout->addWidget(label);
    }
    progressBar_->setTextVisible(false);
    progressBar_->setFixedWidth(320);
    layout->addWidget(progressBar_, 0, Qt::AlignCenter);
    choices_->setFixedWidth(480);
    choices_->setTextElideMode(Qt::ElideMiddle);
    choices_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    layout->addWidget(choices_, 0, Qt::AlignCenter);
    layout->addWidget(button_, 0, Qt::AlignCenter);
    layout->addStretch(3);
    connect(button_, &QPushButton::clicked, this, &NoticePage::dismissed);
    connect(choices_, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* item) { emit chosen(item->data(Qt::UserRole).toString()); });
}

void NoticePage::showWork(const QString& heading, const QString& step) {
    heading_->setText(heading);
    detail_->setText(step);
    progressBar_->setRange(0, 0);
    progressBar_->show();
    choices_->hide();
    button_->setText(tr("Cancel"));
}

void NoticePage::showProgress(double share) {
    progressBar_->setRange(0, 1000);
    progressBar_->setValue(qRound(share * 1000));
}

void NoticePage::showFailure(const QString& heading, const QString& explanation) {
    heading_->setText(heading);
    detail_->setText(toQt(capitalised(explanation.toStdString())));
    progressBar_->hide();
    choices_->hide();
    button_->setText(tr("Close"));
}

void NoticePage::showChoices(const QString& heading, const QString& folder, const std::vector<std::string>& paths) {
    showFailure(heading, tr("Double-click a model to open it."));
    choices_->clear();
    const std::vector<std::string> titles = fileTitles(paths);
    for (const std::string& path : paths) {
        const QString name = QDir(absoluteQtPath(folder)).relativeFilePath(absoluteQtPath(pathToQt(path)));
        // In a hub's cache, the path is mostly a hash.
        const std::string text = liesInRepository(path) ? titles[choices_->count()] : printable(pathFromQt(name));
        auto* item = new QListWidgetItem(toQt(text), choices_);
        item->setData(Qt::UserRole, pathToQt(path));
    }
    choices_->setCurrentRow(0);
    choices_->show();
    choices_->setFocus();
}

}  // namespace netloupe
