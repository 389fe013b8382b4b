#include "app/window/document/change_watcher.h"

#include <algorithm>

#include "core/platform/paths.h"

namespace netloupe {

ChangeWatcher::Stamps ChangeWatcher::stampsOf(const std::vector<std::string>& paths) {
    Stamps stamps;
    for (const std::string& path : paths) {
        stamps[path] = platform::changeStampOf(path).value_or(Stamps::mapped_type{-1, 0, 0});
    }
    return stamps;
}

ChangeWatcher::ChangeWatcher(QObject* parent) : QObject(parent) {
    timer_.setInterval(500);
    timer_.callOnTimeout(this, &ChangeWatcher::poll);
}

void ChangeWatcher::watch(Stamps known) {
    job_.cancel();
    known_ = lastSeen_ = std::move(known);
    timer_.start();
}

std::vector<std::string> ChangeWatcher::paths() const {
    std::vector<std::string> paths;
    std::ranges::transform(known_, std::back_inserter(paths), [](const auto& entry) { return entry.first; });
    return paths;
}

void ChangeWatcher::poll() {
    if (job_.isRunning()) {
        return;
    }

    job_.start([paths = paths()](const Progress&) { return stampsOf(paths); },
               [this](const Stamps& seen) {
                   const bool isStill = seen == lastSeen_;
                   lastSeen_ = seen;
                   if (isStill && seen != known_) {
                       known_ = seen;
                       emit changed();
                   }
               });
}

}  // namespace netloupe
