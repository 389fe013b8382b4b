#include "core/analysis/profile.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text/display_text.h"

namespace netloupe {

void Profile::add(Place node, double microseconds) {
    microseconds_.resize(std::max(microseconds_.size(), indexOf(node.graph) + 1));
    std::vector<std::optional<double>>& times = microseconds_[indexOf(node.graph)];
    times.resize(std::max(times.size(), indexOf(node.node) + 1));
    std::optional<double>& time = times[indexOf(node.node)];
    time = time.value_or(0) + microseconds;
}

std::optional<double> Profile::microsecondsOf(Place node) const {
    if (indexOf(node.graph) >= microseconds_.size()) {
        return std::nullopt;
    }
    const std::vector<std::optional<double>>& times = microseconds_[indexOf(node.graph)];
    return indexOf(node.node) < times.size() ? times[indexOf(node.node)] : std::nullopt;
}

std::string Profile::summary() const {
    const double total = matchedMicroseconds + unmatchedMicroseconds;
    const double percent = total > 0 ? 100 * matchedMicroseconds / total : 0;
    return fmt::format("mean of {}; {:.0f}% of the time belongs to nodes of the file", counted(runs, "run"), percent);
}

void Profile::addShape(Place value, Shape shape) {
    shapes_.emplace(std::pair(value.graph, value.value), std::move(shape));
}

const Shape* Profile::shapeOf(Place value) const {
    const auto found = shapes_.find({value.graph, value.value});
    return found == shapes_.end() ? nullptr : &found->second;
}

}  // namespace netloupe
