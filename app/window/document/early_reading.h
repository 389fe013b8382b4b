#pragma once

#include <future>
#include <mutex>

#include "app/window/document/model_reading.h"

namespace netloupe {

/// The first reading of a file, which runs while Qt starts and the window is built. Destroying it cancels it.
class EarlyReading {
public:
    explicit EarlyReading(const OpenRequest& request);
    ~EarlyReading() { stop_.request_stop(); }

    /// Waits for it, and passes on its progress and what it throws. Call it only once.
    ModelReading finish(const Progress& progress);

private:
    void report(double share);

    std::stop_source stop_;
    std::mutex mutex_;
    std::function<void(double)> onReport_;
    /// It comes last, so that its thread has ended before the rest does.
    std::future<ModelReading> reading_;
};

}  // namespace netloupe
