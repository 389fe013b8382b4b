#pragma once

#include <span>
#include <string>
#include <vector>

namespace netloupe::platform {

/// The words after the program's name. Windows gives `main` only those characters that its code page has.
std::vector<std::string> commandWords(std::span<char* const> arguments);

/// On Windows, a program with a window has no console until it asks for that of its parent.
void connectToTerminal();

/// Returns the status, for `main`. On Windows it ends the process instead, since libraries that are unloaded there can
/// wait for ever for a lock of a thread that the system has just ended.
int endProgram(int status);

/// Whether standard error is a terminal that can rewrite a line.
bool errorsGoToTerminal();

}  // namespace netloupe::platform
