#pragma once

#include <array>

#include "app/html/page_options.h"

namespace netloupe {

class SceneMaker;
struct ComparisonResults;

namespace html {

bool isPagePath(const std::string& path);

// These write the file whole or not at all, and throw Error or Cancelled. They tell what did not fit, for each model.

std::string exportPage(const Content& content, const std::string& path, const SceneMaker& maker,
                       const Options& options);
std::array<std::string, 2> exportComparison(const std::array<Content, 2>& contents, const ComparisonResults& results,
                                            const std::string& path, const SceneMaker& maker, const Options& options);

}  // namespace html
}  // namespace netloupe
