#pragma once

#include <QTextBrowser>

#include "app/render/theme.h"
#include "app/window/widgets/job.h"
#include "core/analysis/findings.h"
#include "core/diagram/scene.h"
#include "core/pages/page.h"
#include "core/pages/page_subject.h"

namespace netloupe {

class Explorer;

/// The side panel: the page of whatever is selected.
class DetailsPanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit DetailsPanel(Explorer& explorer);

    /// Until the selection changes.
    void showPlace(const Place& place);
    void setTheme(const Theme& theme);
    /// For when the user's own files have changed.
    void refresh();
    bool isUpToDate() const { return !job_.isRunning(); }

signals:

    void tensorChosen(const netloupe::NamedTensor& tensor);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void followSelection();
    void showSubject(const PageSubject& subject);
    void rewrite(bool keepPosition);
    void follow(const QUrl& anchor);

    Explorer& explorer_;
    FindingsPtr findings_;
    PageSubject subject_;
    const Theme* theme_ = &Theme::light();
    Unfolded unfolded_;
    /// The links of the page on show, and the model into which they point.
    std::vector<PageLink> links_;
    ModelPtr linkedModel_;
    Job job_;
    Job copyJob_;
};

}  // namespace netloupe
