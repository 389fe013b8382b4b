#pragma once

#include <array>

#include "app/html/page_options.h"
#include "app/render/comparison_results.h"

class QWidget;

namespace netloupe {

class Explorer;
class SceneMaker;

/// What is on show, for a page. Its findings may not be complete yet.
html::Content pageContentOf(const Explorer& explorer);

// These ask for a name, and write in the background.

void askAndSavePage(QWidget* parent, const html::Content& content, const std::shared_ptr<const SceneMaker>& maker,
                    const html::Options& options);
void askAndSaveComparison(QWidget* parent, const std::array<html::Content, 2>& contents,
                          const ComparisonResultsPtr& results, const std::shared_ptr<const SceneMaker>& maker,
                          const html::Options& options);

}  // namespace netloupe
