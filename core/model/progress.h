#pragma once

#include <functional>
#include <stop_token>

#include "core/model/errors.h"

namespace netloupe {

inline void throwIfCancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

/// How long work is cancelled and followed.
struct Progress {
    std::stop_token stop;
    /// Takes the share that is done, from 0 to 1. May be empty.
    std::function<void(double)> onReport;

    void throwIfCancelled() const { netloupe::throwIfCancelled(stop); }
    /// Also throws Cancelled.
    void report(double share) const {
        throwIfCancelled();
        if (onReport) {
            onReport(share);
        }
    }
};

}  // namespace netloupe
