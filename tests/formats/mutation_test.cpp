#include <filesystem>
#include <random>

#include "tests/fuzz/targets.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

class Parser : public testing::TestWithParam<std::size_t> {
protected:
    /// Anything but success or an Error fails the test.
    bool accepts(const std::string& bytes) const {
        try {
            target.run(bytes);
            return true;
        } catch (const Error& error) {
            EXPECT_STRNE(error.what(), "");
            return false;
        }
    }

    FuzzTarget target = fuzzTargets()[GetParam()];
};

TEST_P(Parser, ReadsOrRefusesMutationsOfItsSeeds) {
    std::vector<std::string> seeds = target.seeds();
    std::erase(seeds, "");
    EXPECT_TRUE(std::ranges::any_of(seeds, [&](const std::string& seed) { return accepts(seed); }))
        << "no seed gets through";
    std::mt19937 random(static_cast<unsigned>(GetParam()));
    for (int round = 0; round < 300; ++round) {
        std::string bytes = seeds[random() % seeds.size()];
        for (std::size_t changes = 1 + random() % 4; changes > 0; --changes) {
            bytes[random() % bytes.size()] =
                static_cast<char>(std::array<std::size_t, 5>{0, 1, 0x7F, 0xFF, random()}[random() % 5]);
        }
        SCOPED_TRACE(round);
        EXPECT_NO_THROW(accepts(round % 8 == 0 ? bytes.substr(0, random() % bytes.size()) : bytes));
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Parser, testing::Range(std::size_t{0}, fuzzTargets().size()), [](const auto& test) {
    std::string name = fuzzTargets()[test.param].name;
    std::ranges::replace(name, '-', '_');
    return name;
});

/// Each file is named after its target, then a dot and what it tries.
TEST(Parsers, SurviveWhatFuzzingHasFound) {
    const std::vector<FuzzTarget> targets = fuzzTargets();
    for (const auto& entry : std::filesystem::directory_iterator(NETLOUPE_TESTS_FOLDER "/fuzz/found")) {
        const auto target = std::ranges::find(targets, entry.path().stem().string(), &FuzzTarget::name);
        ASSERT_NE(target, targets.end()) << entry.path();
        const auto run = [&] {
            try {
                target->run(contentOf(entry.path()));
            } catch (const Error&) {
                // Refusing is right.
            }
        };
        EXPECT_NO_THROW(run()) << entry.path();
    }
}

}  // namespace
}  // namespace netloupe::test
