#include "app/cli/progress_line.h"

#include <iostream>

#include <fmt/format.h>

#include "core/platform/terminal.h"

namespace netloupe::cli {

ProgressLine::ProgressLine(const Invocation& call, std::string activity)
    : ProgressLine(&call.err == &std::cerr && platform::errorsGoToTerminal() ? &call.err : nullptr, std::move(activity),
                   std::chrono::milliseconds(500)) {}

ProgressLine::ProgressLine(std::ostream* terminal, std::string activity, std::chrono::milliseconds delay)
    : terminal_(terminal), activity_(std::move(activity)), start_(std::chrono::steady_clock::now() + delay) {}

ProgressLine::~ProgressLine() {
    if (!shown_.empty()) {
        *terminal_ << '\r' + std::string(shown_.size(), ' ') + '\r' << std::flush;
    }
}

Progress ProgressLine::progress() {
    if (terminal_ == nullptr) {
        return {};
    }
    return {{}, [this](double share) { show(share); }};
}

void ProgressLine::show(double share) {
    if (std::chrono::steady_clock::now() < start_) {
        return;
    }
    const std::string line = fmt::format("{}: {:3}%", activity_, static_cast<int>(share * 100));
    const std::scoped_lock lock(mutex_);
    if (line != shown_) {
        shown_ = line;
        *terminal_ << '\r' + line << std::flush;
    }
}

}  // namespace netloupe::cli
