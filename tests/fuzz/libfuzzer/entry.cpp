// One program for all targets: `fuzzer --target=NAME CORPUS_FOLDER [libFuzzer's options]`. Without a target it lists
// them.

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "tests/fuzz/targets.h"

namespace {

netloupe::test::FuzzTarget chosen;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer declares these

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::vector<std::string> words(*arguments, *arguments + *count);
    for (netloupe::test::FuzzTarget& target : netloupe::test::fuzzTargets()) {
        if (words.size() == 1) {
            fmt::print("{}\n", target.name);
        } else if (std::ranges::count(words, "--target=" + target.name) > 0) {
            chosen = std::move(target);
        }
    }
    if (!chosen.run) {
        std::exit(words.size() == 1 ? 0 : 2);
    }
    if (words.size() > 2 && std::filesystem::is_directory(words[2])) {
        std::size_t index = 0;
        for (const std::string& seed : chosen.seeds()) {
            std::ofstream(fmt::format("{}/seed-{}", words[2], index++), std::ios::binary) << seed;
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chosen.run({reinterpret_cast<const char*>(data), size});
    } catch (const netloupe::Error&) {
        // Refusing is right.
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
