#include "core/model/parallel.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace netloupe {
namespace {

std::atomic<std::size_t> chosenThreadCount = 0;

}  // namespace

std::size_t threadCount() {
    // Asking the system takes microseconds, which is as long as a small tensor does.
    static const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t chosen = chosenThreadCount;
    return chosen > 0 ? chosen : cores;
}

void setThreadCount(std::size_t count) {
    chosenThreadCount = count;
}

void runOnThreads(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::future<void>> others;
    for (std::size_t thread = 1; thread < count; ++thread) {
        others.push_back(startBeside([&work, thread] { work(thread); }));
    }
    if (count > 0) {
        work(0);
    }
    std::ranges::for_each(others, &std::future<void>::get);
}

}  // namespace netloupe
