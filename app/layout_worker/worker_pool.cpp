#include "app/layout_worker/worker_pool.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/layout_worker/channel.h"
#include "core/model/errors.h"

namespace netloupe {
namespace {

/// libgvc crashes after about 127 layouts in one process.
constexpr int piecesPerWorker = 64;
constexpr std::size_t mostKnownVertices = 1'000'000;

}  // namespace

class WorkerPool::Worker {
public:
    explicit Worker(std::string path) {
        std::array<int, 2> sockets{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
            return;
        }
        socket_ = sockets[0];
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        const std::array<char*, 2> arguments{path.data(), nullptr};
        if (posix_spawn(&process_, path.c_str(), &actions, nullptr, arguments.data(), environ) != 0) {
            process_ = 0;
        }
        posix_spawn_file_actions_destroy(&actions);
        close(sockets[1]);
    }

    ~Worker() {
        if (process_ > 0) {
            kill(process_, SIGKILL);
            waitpid(process_, nullptr, 0);
        }
        if (socket_ >= 0) {
            close(socket_);
        }
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    bool isWornOut() const {
        pollfd hangUp{socket_, 0, 0};
        return piecesLeft_ == 0 || poll(&hangUp, 1, 0) > 0;
    }

    Placement place(const Piece& piece, Channel::Clock::time_point deadline, const std::stop_token& stop) {
        Channel channel(socket_, deadline, stop);
        std::optional<Placement> placement =
            process_ > 0 && channel.send(piece) ? channel.receivePlacement() : std::nullopt;
        piecesLeft_ = placement ? piecesLeft_ - 1 : 0;
        return std::move(placement).value_or(Placement());
    }

private:
    pid_t process_ = 0;
    int socket_ = -1;
    int piecesLeft_ = piecesPerWorker;
};

WorkerPool::WorkerPool(std::string workerPath, std::chrono::milliseconds patience)
    : workerPath_(std::move(workerPath)), patience_(patience) {}

WorkerPool::~WorkerPool() = default;

std::unique_ptr<WorkerPool::Worker> WorkerPool::hire() {
    const std::lock_guard lock(mutex_);
    // One that has been killed while it was idle would cost a piece.
    std::erase_if(idle_, [](const std::unique_ptr<Worker>& worker) { return worker->isWornOut(); });
    if (idle_.empty()) {
        return std::make_unique<Worker>(workerPath_);
    }
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
}

std::vector<Placement> WorkerPool::place(std::span<const Piece> pieces, const std::stop_token& stop) {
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

    const Channel::Clock::time_point deadline = Channel::Clock::now() + patience_;
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        std::unique_ptr<Worker> worker;
        for (std::size_t turn = next++;
             turn < unknown.size() && !stop.stop_requested() && Channel::Clock::now() < deadline; turn = next++) {
            if (!worker || worker->isWornOut()) {
                worker = hire();
            }
            // No single piece may use up the time of all the others.
            placements[unknown[turn]] =
                worker->place(pieces[unknown[turn]], std::min(deadline, Channel::Clock::now() + patience_ / 2), stop);
        }
        if (worker && !worker->isWornOut()) {
            const std::lock_guard lock(mutex_);
            idle_.push_back(std::move(worker));
        }
    };
    {
        std::vector<std::jthread> threads(
            std::min<std::size_t>(unknown.size(), std::clamp(std::thread::hardware_concurrency(), 1U, 16U)));
        std::ranges::generate(threads, [&] { return std::jthread(work); });
    }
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
