#pragma once

#include <sstream>

#include <nlohmann/json.hpp>

#include "app/cli/command_line.h"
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
    QStringList arguments;
    std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run(arguments, out, err);
    return {status, out.str(), err.str()};
}

inline testing::Matcher<Outcome> failsSaying(const std::string& text) {
    return testing::AllOf(testing::Field(&Outcome::status, 2), testing::Field(&Outcome::err, testing::HasSubstr(text)));
}

inline std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "exit " << outcome.status << ": " << outcome.err;
}

}  // namespace netloupe::test
