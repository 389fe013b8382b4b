#include "tests/support/programs.h"

#include <algorithm>

#ifndef _WIN32
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "tests/support/temporary_folder.h"

namespace netloupe::test {

#ifdef _WIN32
std::string outputOf(const std::string& program, std::vector<std::string> /*arguments*/) {
    throw std::runtime_error("a test that needs " + program + " must be skipped on Windows");
}
#else
std::string outputOf(const std::string& program, std::vector<std::string> arguments) {
    const TemporaryFolder folder;
    const std::string output = folder.write("output", "");
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY, 0);
    pid_t child = 0;
    int status = posix_spawnp(&child, program.c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0 || waitpid(child, &status, 0) != child || status != 0) {
        throw std::runtime_error(program + " failed");
    }
    return contentOf(output);
}
#endif

}  // namespace netloupe::test
