#include "core/model/stages.h"

#include <array>
#include <future>
#include <numeric>

#include <gmock/gmock.h>

#include "core/model/errors.h"

namespace netloupe::test {
namespace {

using Items = std::vector<std::size_t>;

Stage notingIn(Items& items) {
    return [&items](std::size_t /*thread*/, std::size_t item) { items.push_back(item); };
}

TEST(Stages, TakeItemsInOrderAndEachOnOneThread) {
    Items all(500);
    std::iota(all.begin(), all.end(), 0);
    for (const std::size_t threads : {1, 2, 5}) {
        Items held(threads);
        Items second;
        Items third;
        const std::array<Stage, 3> stages{[&](std::size_t thread, std::size_t item) { held[thread] = item; },
                                          notingIn(second),
                                          [&](std::size_t thread, std::size_t) { third.push_back(held[thread]); }};
        runInStages(all.size(), threads, stages);

        EXPECT_EQ(second, all);
        EXPECT_EQ(third, all);
    }
}

TEST(Stages, FinishWhatComesBeforeAFaultAndNothingAfterIt) {
    const auto failAtThree = [](std::size_t /*thread*/, std::size_t item) {
        if (item == 3) {
            throw Error("three");
        }
    };
    Items finished;
    const std::array<Stage, 2> stages{failAtThree, notingIn(finished)};

    EXPECT_THROW(runInStages(100, 4, stages), Error);
    EXPECT_THAT(finished, testing::ElementsAre(0, 1, 2));
}

TEST(Stages, PassOnTheFaultOfTheEarliestItemThoughItComesLater) {
    std::promise<void> laterHasFailed;
    const auto failLater = [&](std::size_t /*thread*/, std::size_t item) {
        if (item == 1) {
            laterHasFailed.set_value();
            throw Error("later");
        }
    };
    const auto failEarlier = [&](std::size_t /*thread*/, std::size_t /*item*/) {
        laterHasFailed.get_future().wait();
        throw Error("earlier");
    };
    const std::array<Stage, 2> stages{failLater, failEarlier};

    EXPECT_THAT([&] { runInStages(2, 2, stages); }, testing::ThrowsMessage<Error>(testing::StrEq("earlier")));
}

}  // namespace
}  // namespace netloupe::test
