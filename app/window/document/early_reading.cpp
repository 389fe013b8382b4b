#include "app/window/document/early_reading.h"

#include "core/model/parallel.h"

namespace netloupe {

EarlyReading::EarlyReading(const OpenRequest& request)
    : reading_(startBeside([this, request] {
          return readFirstVersion(request, {stop_.get_token(), [this](double share) { report(share); }});
      })) {}

void EarlyReading::report(double share) {
    const std::scoped_lock lock(mutex_);
    if (onReport_) {
        onReport_(share);
    }
}

ModelReading EarlyReading::finish(const Progress& progress) {
    const std::stop_callback cancel(progress.stop, [this] { stop_.request_stop(); });
    {
        const std::scoped_lock lock(mutex_);
        onReport_ = progress.onReport;
    }
    return reading_.get();
}

}  // namespace netloupe
