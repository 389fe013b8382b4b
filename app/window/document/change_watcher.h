#pragma once

#include <QTimer>
#include <array>
#include <map>

#include "app/window/widgets/job.h"

namespace netloupe {

/// Tells when files have changed and then stayed the same for a moment. It polls, in the background, since
/// notifications miss files that are replaced, are absent at first, or lie on a network drive.
class ChangeWatcher : public QObject {
    Q_OBJECT

public:
    /// By path: whatever differs between two versions of a file.
    using Stamps = std::map<std::string, std::array<std::int64_t, 4>>;
    static Stamps stampsOf(const std::vector<std::string>& paths);

    explicit ChangeWatcher(QObject* parent = nullptr);
    /// Of many files, only the main one and a few others are looked at each time, until one of those has changed.
    void watch(Stamps known, std::string mainPath);
    std::vector<std::string> paths() const;

signals:
    void changed();

private:
    std::vector<std::string> nextPaths();
    void poll();

    Stamps known_;
    Stamps lastSeen_;
    std::string mainPath_;
    /// The last of the few.
    std::string latestPath_;
    /// A change has been seen, so that all are looked at until they are still.
    bool isAlert_ = false;
    QTimer timer_;
    Job job_;
};

}  // namespace netloupe
