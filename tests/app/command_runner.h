#pragma once

#include <sstream>

#include <nlohmann/json.hpp>

#include "app/cli/command_line.h"
#include "core/text/plain_text.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    nlohmann::json json() const { return nlohmann::json::parse(out); }
};

inline Outcome runCommand(const std::vector<std::string>& words) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run(words, out, err);
    return {status, out.str(), err.str()};
}

/// Splits a line at its spaces. SAMPLE is the sample model, OUT.x a file in `folder`, and paths start at `tests`.
inline std::vector<std::string> wordsOfCommand(std::string_view line, const TemporaryFolder& folder) {
    std::vector<std::string> words;
    for (const std::string_view word : split(line, ' ')) {
        if (word == "SAMPLE") {
            words.push_back(samplePath);
        } else if (const std::size_t out = word.find("OUT."); out != std::string_view::npos) {
            words.push_back(std::string(word.substr(0, out)) + folder.pathOf(std::string(word.substr(out))));
        } else if (word.starts_with("fixtures/") || word.starts_with("app/")) {
            words.push_back(NETLOUPE_TESTS_FOLDER "/" + std::string(word));
        } else {
            words.emplace_back(word);
        }
    }
    return words;
}

inline testing::Matcher<Outcome> failsSaying(const std::string& text) {
    return testing::AllOf(testing::Field(&Outcome::status, 2), testing::Field(&Outcome::err, testing::HasSubstr(text)));
}

inline std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "exit " << outcome.status << ": " << outcome.err;
}

}  // namespace netloupe::test
