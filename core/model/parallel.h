#pragma once

#include <cstddef>
#include <functional>
#include <future>

namespace netloupe {

/// How many threads one piece of work may use: one for each core, unless a test has said otherwise.
std::size_t threadCount();
/// 0 goes back to the number of cores.
void setThreadCount(std::size_t count);

/// Calls `work(thread)` on that many threads, of which the caller's is 0, and waits for them all. Then it passes on
/// what any has thrown.
void runOnThreads(std::size_t count, const std::function<void(std::size_t)>& work);

/// Starts `work` on another thread. If there is no memory for one, it runs when its result is asked for.
template <class Work>
auto startBeside(Work work) {
    return std::async(std::launch::async | std::launch::deferred, std::move(work));
}

}  // namespace netloupe
