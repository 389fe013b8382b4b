#include "core/tensor/scan.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>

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
    void work(bool reports) {
        Chunk chunk;
        while (readNext(chunk)) {
            if (reports) {
                progress_.report(static_cast<double>(chunk.first) / static_cast<double>(elementCount_));
            }
            mergeInOrder(chunk.first / chunkSize, measure_(chunk));
        }
    }

    bool readNext(Chunk& chunk) {
        // Readers that serve one thread are also quickest from front to back, so they read within the turn.
        std::unique_lock turn(reading_);
        if (nextToRead_ == chunkCount_ || hasFailed_) {
            return false;
        }
        chunk.first = nextToRead_++ * chunkSize;
        const std::size_t count = std::min(chunkSize, elementCount_ - chunk.first);
        const auto readThose = [&](bool areThreadSafe) {
            for (std::size_t side = 0; side < tensors_.size(); ++side) {
                if (readers_[side]->isThreadSafe() == areThreadSafe) {
                    chunk.sides[side].read(*readers_[side], tensors_[side]->dtype.element, chunk.first, count);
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
        return true;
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

void Stretch::read(TensorReader& reader, ElementType type, std::uint64_t first, std::size_t count) {
    type_ = type;
    count_ = count;
    hasNumbers_ = false;
    elements_.resize(count * widthOf(type));
    reader.read(first, elements_);
}

std::span<const double> Stretch::numbers() const {
    if (!hasNumbers_) {
        numbers_.resize(count_);
        toNumbers(type_, elements_, numbers_);
        hasNumbers_ = true;
    }
    return numbers_;
}

vectors::Reals Stretch::reals() const {
    return vectors::Reals::isReal(type_) ? vectors::Reals{type_, elements_} : vectors::Reals::of(numbers());
}

void scanChunks(std::span<const Tensor* const> tensors, const Progress& progress,
                const std::function<ChunkMerge(const Chunk&)>& measure) {
    Scan(tensors, progress, measure).run();
}

}  // namespace netloupe
