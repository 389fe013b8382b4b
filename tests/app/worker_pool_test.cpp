#include "app/layout_worker/worker_pool.h"

#include <thread>

#ifndef _WIN32
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "core/model/parallel.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::Each;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<Piece> forks(std::int32_t count) {
    std::vector<Piece> pieces;
    for (std::int32_t width = 50; width < 50 + count; ++width) {
        pieces.push_back({0, 2, {{0, width}, {1, 14}, {1, 14}}, {{0, 1, 1}, {0, 2, 1}}});
    }
    return pieces;
}

std::string workerScript(const TemporaryFolder& folder, const std::string& body) {
    std::string path = folder.write("worker", "#!/bin/sh\n" + body + '\n');
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
}

TEST(WorkerPool, OutlastsTheLayoutsThatOneGraphvizProcessSurvives) {
    const std::vector<Placement> placements = WorkerPool(workerPath).place(forks(600), {});
    ASSERT_THAT(placements, Each(SizeIs(3)));
    EXPECT_LT(placements.back()[1], placements.back()[2]) << "ports keep their order";
}

TEST(WorkerPool, GivesEmptyPlacementsIfTheWorkerIsMissingDiesOrHangs) {
    SKIP_ON_WINDOWS("a shell");
    const TemporaryFolder folder;
    EXPECT_THAT(WorkerPool(folder.pathOf("absent")).place(forks(3), {}), Each(IsEmpty()));
    for (const char* body : {"kill -9 $$", "exec sleep 1000", "exec yes >&0"}) {
        const auto placements =
            WorkerPool(workerScript(folder, body), std::chrono::milliseconds(200)).place(forks(3), {});
        EXPECT_THAT(placements, testing::AllOf(SizeIs(3), Each(IsEmpty()))) << body;
    }
#ifndef _WIN32
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a worker is left behind";
#endif
}

TEST(WorkerPool, GivesUpOnAProgramThatAnswersSomethingElse) {
    WorkerPool pool(platform::workerPath("netloupe-hdf5"), std::chrono::milliseconds(400));
    EXPECT_THAT(pool.place(forks(3), {}), testing::AllOf(SizeIs(3), Each(IsEmpty())));
}

#ifndef _WIN32
TEST(WorkerPool, AWorkerKeepsNoPipeOfItsParentOpen) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    WorkerPool pool(workerPath);
    ASSERT_THAT(pool.place(forks(1), {}), Each(SizeIs(3)));
    ASSERT_EQ(pool.idleCount(), 1);

    close(ends[1]);

    pollfd reader{ends[0], POLLIN, 0};
    EXPECT_EQ(poll(&reader, 1, 0), 1);
    close(ends[0]);
}
#endif

TEST(WorkerPool, StopsAHangingWorkerWhenCancelled) {
    SKIP_ON_WINDOWS("a shell");
    const TemporaryFolder folder;
    WorkerPool pool(workerScript(folder, "touch \"$0.started\"; exec sleep 1000"), std::chrono::hours(1));
    std::stop_source stop;
    const std::jthread canceller([&] {
        while (!std::filesystem::exists(folder.pathOf("worker.started"))) {
            std::this_thread::yield();
        }
        stop.request_stop();
    });
    EXPECT_THROW(pool.place(forks(1), stop.get_token()), Cancelled);
}

TEST(WorkerPool, GivesALayoutOneTimeLimitHoweverOftenItAsks) {
    SKIP_ON_WINDOWS("a shell");
    const TemporaryFolder folder;
    WorkerPool pool(workerScript(folder, "echo >> \"$0.started\"; exec sleep 1000"), std::chrono::milliseconds(400));
    const PlacePieces placePieces = pool.placerForOneLayout({});
    folder.write("worker.started", "");

    for (int level = 0; level < 10; ++level) {
        EXPECT_THAT(placePieces(forks(1)), Each(IsEmpty()));
    }
    EXPECT_LE(contentOf(folder.pathOf("worker.started")).size(), 2) << "each may take half of the time";
}

TEST(WorkerPool, KeepsNoMoreIdleWorkersThanOneLayoutUses) {
    SKIP_ON_WINDOWS("a shell");
    const TemporaryFolder folder;
    // No worker answers before all have started.
    WorkerPool pool(
        workerScript(folder,
                     "echo >> \"$0.started\"; until [ $(wc -l < \"$0.started\") = 4 ]; do sleep 0.01; done; exec '" +
                         workerPath + "'"),
        std::chrono::minutes(1));
    setThreadCount(1);
    const std::vector<Piece> pieces = forks(4);

    runOnThreads(4, [&](std::size_t tab) { EXPECT_THAT(pool.place({&pieces[tab], 1}, {}), Each(SizeIs(3))); });
    setThreadCount(0);
    EXPECT_EQ(pool.idleCount(), 1);
}

TEST(WorkerPool, RemembersPieces) {
    SKIP_ON_WINDOWS("a shell");
    // More than all its idle workers together could still lay out, so that forgetting them would start new ones.
    const std::vector<Piece> pieces = forks(16 * 64 + 1);
    const TemporaryFolder folder;
    const std::string path = workerScript(folder, "exec '" + workerPath + "'");
    WorkerPool pool(path, std::chrono::minutes(2));
    const std::vector<Placement> first = pool.place(pieces, {});
    ASSERT_THAT(first, Each(SizeIs(3)));

    std::filesystem::remove(path);

    EXPECT_TRUE(pool.place(pieces, {}) == first);
}

}  // namespace
}  // namespace netloupe::test
