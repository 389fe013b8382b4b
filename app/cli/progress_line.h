#pragma once

#include <chrono>
#include <mutex>
#include <ostream>
#include <string>

#include "app/cli/command.h"
#include "core/model/progress.h"

namespace netloupe::cli {

/// Shows how far long work has come on one line of a terminal, and clears that line at its end. It writes nothing to a
/// file or a pipe, or for work that is soon done.
class ProgressLine {
public:
    ProgressLine(const Invocation& call, std::string activity);
    /// `terminal` may be null.
    ProgressLine(std::ostream* terminal, std::string activity, std::chrono::milliseconds delay);
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// It must not outlive the line.
    Progress progress();

private:
    void show(double share);

    std::ostream* terminal_;
    std::string activity_;
    std::chrono::steady_clock::time_point start_;
    std::mutex mutex_;
    std::string shown_;
};

}  // namespace netloupe::cli
