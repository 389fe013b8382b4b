#include "app/layout_worker/worker_pool.h"

#include <algorithm>
#include <atomic>

#include "app/layout_worker/channel.h"
#include "core/model/parallel.h"
#include "core/model/progress.h"
#include "core/platform/child_process.h"

namespace netloupe {
namespace {

/// libgvc crashes after about 127 layouts in one process.
constexpr int piecesPerWorker = 64;
constexpr std::size_t mostWorkers = 16;
constexpr std::size_t mostKnownVertices = 1'000'000;

}  // namespace

class WorkerPool::Worker {
public:
    explicit Worker(const std::string& path) : process_(ChildProcess::start(path)) {}

    bool needsRestart() const { return !process_ || piecesLeft_ == 0 || process_->socket().isOtherEndGone(); }

    /// Empty if the worker fails, which is then not asked again.
    Placement place(const Piece& piece, const WaitLimit& limit) {
        std::optional<Placement> placement;
        if (process_) {
            Channel channel(process_->socket(), limit);
            if (channel.send(piece)) {
                placement = channel.receivePlacement();
            }
        }
        piecesLeft_ = placement ? piecesLeft_ - 1 : 0;
        return std::move(placement).value_or(Placement());
    }

private:
    std::unique_ptr<ChildProcess> process_;
    int piecesLeft_ = piecesPerWorker;
};

WorkerPool::WorkerPool(std::string workerPath, std::chrono::milliseconds timeout)
    : workerPath_(std::move(workerPath)), timeout_(timeout) {}

WorkerPool::~WorkerPool() = default;

std::unique_ptr<WorkerPool::Worker> WorkerPool::acquire() {
    const std::lock_guard lock(mutex_);
    // One that has been killed while it was idle would cost a piece.
    std::erase_if(idle_, [](const std::unique_ptr<Worker>& worker) { return worker->needsRestart(); });
    if (idle_.empty()) {
        return std::make_unique<Worker>(workerPath_);
    }
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
}

void WorkerPool::release(std::unique_ptr<Worker> worker) {
    if (worker && !worker->needsRestart()) {
        const std::lock_guard lock(mutex_);
        // Layouts in several tabs at once start more than one layout can use.
        if (idle_.size() < std::min(threadCount(), mostWorkers)) {
            idle_.push_back(std::move(worker));
        }
    }
}

std::vector<Placement> WorkerPool::place(std::span<const Piece> pieces, const std::stop_token& stop) {
    return placerForOneLayout(stop)(pieces);
}

PlacePieces WorkerPool::placerForOneLayout(const std::stop_token& stop) {
    return [this, stop, timeLeft = WaitLimit::Clock::duration(timeout_)](std::span<const Piece> pieces) mutable {
        const WaitLimit limit{WaitLimit::Clock::now() + timeLeft, stop};
        std::vector<Placement> placements = placeWithin(pieces, limit);
        timeLeft = limit.deadline - WaitLimit::Clock::now();
        return placements;
    };
}

void WorkerPool::startAhead() {
    // Few graphs have more than two pieces that take any time.
    for (std::size_t started = 0; started < std::min<std::size_t>(threadCount(), 2); ++started) {
        release(std::make_unique<Worker>(workerPath_));
    }
}

std::size_t WorkerPool::idleCount() {
    const std::lock_guard lock(mutex_);
    return idle_.size();
}

std::vector<Placement> WorkerPool::placeWithin(std::span<const Piece> pieces, const WaitLimit& batchLimit) {
    const std::stop_token& stop = batchLimit.stop;
    throwIfCancelled(stop);
    std::vector<Placement> placements;
    std::vector<std::size_t> unknown;
    for (const Piece& piece : pieces) {
        placements.push_back(recall(piece));
        if (placements.back().empty()) {
            unknown.push_back(placements.size() - 1);
        }
    }
    // With the largest first, the workers finish together.
    std::ranges::stable_sort(unknown, std::greater(), [&](std::size_t index) { return pieces[index].edges.size(); });

    std::atomic<std::size_t> next = 0;
    const auto work = [&](std::size_t /*thread*/) {
        std::unique_ptr<Worker> worker;
        for (std::size_t turn = next++; turn < unknown.size() && !batchLimit.isReached(); turn = next++) {
            if (!worker || worker->needsRestart()) {
                worker = acquire();
            }
            // No single piece may use up the time of all the others.
            const WaitLimit pieceLimit{std::min(batchLimit.deadline, WaitLimit::Clock::now() + timeout_ / 2), stop};
            const std::size_t index = unknown[turn];
            placements[index] = worker->place(pieces[index], pieceLimit);
        }
        release(std::move(worker));
    };
    runOnThreads(std::min({unknown.size(), threadCount(), mostWorkers}), work);
    throwIfCancelled(stop);
    for (const std::size_t index : unknown) {
        remember(pieces[index], placements[index]);
    }
    return placements;
}

Placement WorkerPool::recall(const Piece& piece) {
    const std::lock_guard lock(mutex_);
    const auto found = known_.find(piece);
    return found == known_.end() ? Placement() : found->second;
}

void WorkerPool::remember(const Piece& piece, const Placement& placement) {
    const std::lock_guard lock(mutex_);
    if (knownVertices_ > mostKnownVertices) {
        known_.clear();
        knownVertices_ = 0;
    }
    if (!placement.empty() && known_.emplace(piece, placement).second) {
        knownVertices_ += placement.size();
    }
}

}  // namespace netloupe
