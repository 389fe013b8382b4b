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
    using Stamps = std::map<std::string, std::array<std::int64_t, 3>>;
    static Stamps stampsOf(const std::vector<std::string>& paths);

    explicit ChangeWatcher(QObject* parent = nullptr);
    void watch(Stamps known);
    std::vector<std::string> paths() const;

signals:
    void changed();

private:
    void poll();

    Stamps known_;
    Stamps lastSeen_;
    QTimer timer_;
    Job job_;
};

}  // namespace netloupe
