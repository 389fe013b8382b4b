#pragma once

#include <string>
#include <vector>

namespace netloupe::test {

/// Runs a program and returns what it prints. Throws unless it succeeds. QProcess would trip ThreadSanitizer.
std::string outputOf(const std::string& program, std::vector<std::string> arguments);

}  // namespace netloupe::test
