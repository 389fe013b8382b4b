#pragma once

#include "app/html/panel_list.h"
#include "app/reports/json_text.h"
#include "core/analysis/findings.h"

namespace netloupe::html {

/// The store of all that search can find: for each layer, group, node and value, its name, what it is, and its panel.
Json writeSearchList(const Findings& findings, const PanelList& panels);

}  // namespace netloupe::html
