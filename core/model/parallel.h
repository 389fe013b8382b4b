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

/// Starts `work` on another thread. If none is wanted, or there is no memory for one, it runs when its result is asked
/// for.
template <class Work>
auto startBesideIf(bool wantsThread, Work work) {
    return std::async(wantsThread ? std::launch::async | std::launch::deferred : std::launch::deferred,
                      std::move(work));
}

template <class Work>
auto startBeside(Work work) {
    return startBesideIf(true, std::move(work));
}

/// Starting a thread takes as long as some light work on a few hundred nodes or edges.
inline bool isWorthAThread(std::size_t itemCount) {
    return itemCount >= 1000;
}

}  // namespace netloupe
