#include "app/window/document/change_watcher.h"

#include <algorithm>

#include "core/platform/paths.h"

namespace netloupe {

ChangeWatcher::Stamps ChangeWatcher::stampsOf(const std::vector<std::string>& paths) {
    Stamps stamps;
    for (const std::string& path : paths) {
        stamps[path] = platform::changeStampOf(path).value_or(Stamps::mapped_type{-1});
    }
    return stamps;
}

ChangeWatcher::ChangeWatcher(QObject* parent) : QObject(parent) {
    timer_.setInterval(500);
    timer_.callOnTimeout(this, &ChangeWatcher::poll);
}

void ChangeWatcher::watch(Stamps known, std::string mainPath) {
    job_.cancel();
    mainPath_ = std::move(mainPath);
    isAlert_ = false;
    known_ = lastSeen_ = std::move(known);
    timer_.start();
}

std::vector<std::string> ChangeWatcher::paths() const {
    std::vector<std::string> paths;
    std::ranges::transform(known_, std::back_inserter(paths), [](const auto& entry) { return entry.first; });
    return paths;
}

std::vector<std::string> ChangeWatcher::nextPaths() {
    constexpr std::size_t fewPaths = 200;
    if (isAlert_ || known_.size() <= fewPaths) {
        return paths();
    }
    std::vector<std::string> chosen;
    if (known_.contains(mainPath_)) {
        chosen.push_back(mainPath_);
    }
    for (auto next = known_.upper_bound(latestPath_); chosen.size() < fewPaths; ++next) {
        next = next == known_.end() ? known_.begin() : next;
        chosen.push_back(next->first);
    }
    latestPath_ = chosen.back();
    return chosen;
}

void ChangeWatcher::poll() {
    if (job_.isRunning()) {
        return;
    }
    job_.start([paths = nextPaths()](const Progress&) { return stampsOf(paths); },
               [this](const Stamps& seen) {
                   bool isStill = true;
                   for (const auto& [path, stamp] : seen) {
                       isStill = std::exchange(lastSeen_[path], stamp) == stamp && isStill;
                   }
                   const bool hasSettled = isAlert_ && isStill;
                   isAlert_ = !isStill;
                   if (hasSettled && lastSeen_ != known_) {
                       known_ = lastSeen_;
                       emit changed();
                   }
               });
}

}  // namespace netloupe
