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
    /// For a step that takes the whole from one share to another. It must not outlive this.
    Progress part(double from, double to) const {
        return {stop, [this, from, to](double share) { report(from + share * (to - from)); }};
    }
    /// Also throws Cancelled.
    void report(double share) const {
        throwIfCancelled();
        if (onReport) {
            onReport(share);
        }
    }
};

}  // namespace netloupe
