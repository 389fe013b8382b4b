#include "core/tensor/scan.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>

#include "core/model/parallel.h"
#include "core/tensor/elements.h"

namespace netloupe {
namespace {

/// Fewer are done before another thread has started.
constexpr std::uint64_t chunksForEachThread = 8;
/// How far the threads may run ahead of a slow one.
constexpr std::uint64_t mostUnmergedChunks = 4096;

class Scan {
public:
    Scan(std::span<const Tensor* const> tensors, const Progress& progress,
         const std::function<ChunkMerge(const Chunk&)>& measure)
        : tensors_(tensors),
          progress_(progress),
          measure_(measure),
          elementCount_(tensors[0]->elementCount()),
          chunkCount_((elementCount_ + chunkSize - 1) / chunkSize) {
        for (std::size_t side = 0; side < tensors.size(); ++side) {
            readers_[side] = tensors[side]->open(progress.stop);
        }
    }

    void run() {
        const std::size_t threads = std::clamp<std::uint64_t>(chunkCount_ / chunksForEachThread, 1, threadCount());
        runOnThreads(threads, [&](std::size_t thread) {
            try {
                work(thread == 0);
            } catch (...) {
                giveUp();
                throw;
            }
        });
    }

private:
    struct Buffers {
        std::vector<std::byte> elements;
        std::vector<double> numbers;
    };

    void work(bool reports) {
        std::array<Buffers, 2> buffers;
        while (const std::optional<Chunk> chunk = readNext(buffers)) {
            if (reports) {
                progress_.report(static_cast<double>(chunk->first) / static_cast<double>(elementCount_));
            }
            mergeInOrder(chunk->first / chunkSize, measure_(*chunk));
        }
    }

    std::optional<Chunk> readNext(std::array<Buffers, 2>& buffers) {
        // Readers that serve one thread are also quickest from front to back, so they read within the turn.
        std::unique_lock turn(reading_);
        if (nextToRead_ == chunkCount_ || hasFailed_) {
            return std::nullopt;
        }
        Chunk chunk{.first = nextToRead_++ * chunkSize};
        const std::size_t count = std::min(chunkSize, elementCount_ - chunk.first);
        const auto readThose = [&](bool areThreadSafe) {
            for (std::size_t side = 0; side < tensors_.size(); ++side) {
                if (readers_[side]->isThreadSafe() == areThreadSafe) {
                    buffers[side].elements.resize(count * widthOf(tensors_[side]->dtype.element));
                    readers_[side]->read(chunk.first, buffers[side].elements);
                }
            }
        };
        try {
            readThose(false);
        } catch (...) {
            // No other thread may use a reader that has stopped half way.
            hasFailed_ = true;
            throw;
        }
        turn.unlock();
        readThose(true);

        for (std::size_t side = 0; side < tensors_.size(); ++side) {
            buffers[side].numbers.resize(count);
            toNumbers(tensors_[side]->dtype.element, buffers[side].elements, buffers[side].numbers);
            chunk.elements[side] = buffers[side].elements;
            chunk.numbers[side] = buffers[side].numbers;
        }
        return chunk;
    }

    void mergeInOrder(std::uint64_t index, ChunkMerge merge) {
        std::unique_lock lock(merging_);
        unmerged_.emplace(index, std::move(merge));
        for (; !unmerged_.empty() && unmerged_.begin()->first == nextToMerge_; ++nextToMerge_) {
            unmerged_.extract(unmerged_.begin()).mapped()();
        }
        hasMerged_.notify_all();
        hasMerged_.wait(lock, [&] { return index < nextToMerge_ + mostUnmergedChunks || hasFailed_; });
    }

    void giveUp() {
        const std::scoped_lock lock(merging_);
        hasFailed_ = true;
        hasMerged_.notify_all();
    }

    std::span<const Tensor* const> tensors_;
    const Progress& progress_;
    const std::function<ChunkMerge(const Chunk&)>& measure_;
    std::uint64_t elementCount_;
    std::uint64_t chunkCount_;
    std::array<std::unique_ptr<TensorReader>, 2> readers_;
    std::atomic<bool> hasFailed_ = false;

    std::mutex reading_;
    std::uint64_t nextToRead_ = 0;

    std::mutex merging_;
    std::condition_variable hasMerged_;
    std::map<std::uint64_t, ChunkMerge> unmerged_;
    std::uint64_t nextToMerge_ = 0;
};

}  // namespace

void scanChunks(std::span<const Tensor* const> tensors, const Progress& progress,
                const std::function<ChunkMerge(const Chunk&)>& measure) {
    Scan(tensors, progress, measure).run();
}

}  // namespace netloupe
