#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

#include "core/layout/piece.h"

namespace netloupe {

struct WaitLimit;

/// Lays out pieces in child processes, one for each core, and remembers the answers. Any thread may use it.
class WorkerPool {
public:
    /// `timeout` is the time allowed for all the pieces of one layout. One piece may take half of it.
    explicit WorkerPool(std::string workerPath, std::chrono::milliseconds timeout = std::chrono::seconds(12));
    ~WorkerPool();

    /// A worker that is missing, dies or hangs leaves its piece's placement empty. Throws Cancelled.
    std::vector<Placement> place(std::span<const Piece> pieces, const std::stop_token& stop);
    /// For a layout that asks many times, as a nested one does. The pool must outlive it.
    PlacePieces placerForOneLayout(const std::stop_token& stop);

    /// Starts workers, which then wait for the first layout.
    void startAhead();
    std::size_t idleCount();

private:
    class Worker;

    std::vector<Placement> placeWithin(std::span<const Piece> pieces, const WaitLimit& batchLimit);
    /// An idle worker, or else a new one.
    std::unique_ptr<Worker> acquire();
    void release(std::unique_ptr<Worker> worker);
    Placement recall(const Piece& piece);
    void remember(const Piece& piece, const Placement& placement);

    std::string workerPath_;
    std::chrono::milliseconds timeout_;
    std::mutex mutex_;
    std::map<Piece, Placement> known_;
    std::size_t knownVertices_ = 0;
    /// Starting a worker takes longer than most pieces do.
    std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace netloupe
