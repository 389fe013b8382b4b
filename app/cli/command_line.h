#pragma once

#include <ostream>
#include <span>
#include <string>

namespace netloupe::cli {

/// Runs the program, given the arguments after its name, and returns the exit status.
int run(std::span<const std::string> words, std::ostream& out, std::ostream& err);

}  // namespace netloupe::cli
