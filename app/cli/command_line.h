#pragma once

#include <ostream>
#include <span>
#include <string>

namespace netloupe::cli {

/// Runs the program, given the arguments after its name, and returns the exit status.
int run(std::span<const std::string> words, std::ostream& out, std::ostream& err);

/// The same for the real process, with its own streams. The first argument is the program's name.
int runProgram(std::span<char* const> arguments);

}  // namespace netloupe::cli
