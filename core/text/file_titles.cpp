#include "core/text/file_titles.h"

#include <algorithm>
#include <map>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

constexpr std::size_t longestStep = 60;
/// As Git abbreviates them.
constexpr std::size_t shownOfHash = 7;

struct PathStep {
    std::string name;
    std::string text;
    bool isShown = false;
    bool isRepository = false;
};

using PathSteps = std::vector<PathStep>;

/// A hub's cache has `models--OWNER--NAME/snapshots/REVISION/FILE`, which links to `models--OWNER--NAME/blobs/HASH`.
void nameRepository(PathSteps& steps) {
    constexpr std::string_view prefix = "models--";
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const bool isLast = i + 1 == steps.size();
        if (!steps[i].name.starts_with(prefix) || steps[i].name == prefix ||
            !(isLast || steps[i + 1].name == "snapshots" || steps[i + 1].name == "blobs")) {
            continue;
        }
        std::string repository = steps[i].name.substr(prefix.size());
        if (const std::size_t dashes = repository.find("--"); dashes != std::string::npos) {
            repository.replace(dashes, 2, "/");
        }
        steps[i] = {steps[i].name, shortened(repository, longestStep), true, true};
        if (i + 2 < steps.size()) {
            PathStep& hash = steps[i + 2];
            if (hash.name.find_first_not_of("0123456789abcdef") == std::string::npos) {
                hash.text = hash.name.substr(0, shownOfHash);
            }
            hash.isShown = hash.isShown && steps[i + 1].name == "blobs";
        }
    }
}

PathSteps stepsOfPath(std::string_view path) {
    PathSteps steps;
    for (const std::string_view name : split(path, '/')) {
        if (!name.empty()) {
            steps.push_back({std::string(name), shortened(name, longestStep)});
        }
    }
    if (steps.empty()) {
        steps.push_back({"/", "/"});
    }
    steps.back().isShown = true;
    nameRepository(steps);
    return steps;
}

std::string titleOfSteps(const PathSteps& steps) {
    std::string title;
    const PathStep* previous = nullptr;
    for (const PathStep& step : steps) {
        if (!step.isShown) {
            continue;
        }
        if (previous != nullptr && previous->isRepository) {
            title += " · ";
        } else if (previous != nullptr) {
            title += previous + 1 == &step ? "/" : "/…/";
        }
        title += step.text;
        previous = &step;
    }
    return title;
}

/// Shows the last step in which the paths differ.
void showDifference(PathSteps& first, PathSteps& second) {
    const auto [inFirst, inSecond] =
        std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend(),
                      [](const PathStep& one, const PathStep& other) { return one.name == other.name; });
    if (inFirst != first.rend()) {
        inFirst->isShown = true;
    }
    if (inSecond != second.rend()) {
        inSecond->isShown = true;
    }
}

}  // namespace

std::vector<std::string> fileTitles(std::span<const std::string> paths) {
    std::vector<PathSteps> steps;
    std::ranges::transform(paths, std::back_inserter(steps), stepsOfPath);
    std::vector<std::string> titles;
    std::ranges::transform(steps, std::back_inserter(titles), titleOfSteps);
    std::map<std::string, std::vector<std::size_t>> namesakes;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        std::vector<std::size_t>& earlier = namesakes[titles[index]];
        std::ranges::for_each(earlier, [&](std::size_t other) { showDifference(steps[other], steps[index]); });
        earlier.push_back(index);
    }
    std::ranges::transform(steps, titles.begin(), titleOfSteps);
    return titles;
}

bool liesInRepository(const std::string& path) {
    return std::ranges::any_of(stepsOfPath(path), &PathStep::isRepository);
}

std::string fileTitle(const std::string& path) {
    return titleOfSteps(stepsOfPath(path));
}

}  // namespace netloupe
