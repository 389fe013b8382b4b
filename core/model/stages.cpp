#include "core/model/stages.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <vector>

#include "core/model/parallel.h"

namespace netloupe {
namespace {

/// Whose turn it is at each stage.
class Turns {
public:
    explicit Turns(std::size_t stageCount) : nextItems_(stageCount) {}

    /// False if the turn will never come, because an earlier item has failed.
    bool waitFor(std::size_t stage, std::size_t item) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return stage == 0 || nextItems_[stage] == item || failedItem_ < item; });
        return item < failedItem_;
    }

    void passOn(std::size_t stage) {
        const std::scoped_lock lock(mutex_);
        ++nextItems_[stage];
        changed_.notify_all();
    }

    void noteCurrentFault(std::size_t item) {
        const std::scoped_lock lock(mutex_);
        if (item < failedItem_) {
            failedItem_ = item;
            fault_ = std::current_exception();
        }
        changed_.notify_all();
    }

    /// Once all threads have ended.
    void throwAnyFault() const {
        if (fault_) {
            std::rethrow_exception(fault_);
        }
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::size_t> nextItems_;
    std::size_t failedItem_ = SIZE_MAX;
    std::exception_ptr fault_;
};

bool takeThrough(std::span<const Stage> stages, Turns& turns, std::size_t thread, std::size_t item) {
    try {
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            if (!turns.waitFor(stage, item)) {
                return false;
            }
            stages[stage](thread, item);
            turns.passOn(stage);
        }
        return true;
    } catch (...) {
        turns.noteCurrentFault(item);
        return false;
    }
}

}  // namespace

void runInStages(std::size_t itemCount, std::size_t threads, std::span<const Stage> stages) {
    Turns turns(stages.size());
    // Items are not shared out in advance, so none waits for a thread that could not be started.
    std::atomic<std::size_t> next = 0;
    runOnThreads(std::min(threads, itemCount), [&](std::size_t thread) {
        std::size_t item = next++;
        while (item < itemCount && takeThrough(stages, turns, thread, item)) {
            item = next++;
        }
    });
    turns.throwAnyFault();
}

}  // namespace netloupe
