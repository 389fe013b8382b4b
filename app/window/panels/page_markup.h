#pragma once

#include <QString>

#include "app/render/theme.h"
#include "core/pages/page.h"

namespace netloupe {

/// A page in the subset of HTML that Qt's text widgets show. All of its text is escaped.
struct PageMarkup {
    QString html;
    /// The targets of the anchors are positions in this list, so no file can supply one.
    std::vector<PageLink> links;
};

PageMarkup markupOf(const Page& page, const Theme& theme);

}  // namespace netloupe
