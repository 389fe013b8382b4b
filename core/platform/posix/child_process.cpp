#include "core/platform/child_process.h"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*::_NSGetEnviron())
#endif

namespace netloupe {
namespace {

/// No other child may inherit them, or they would never seem to be closed.
bool makeSocketPair(std::array<int, 2>& ends) {
#ifdef __APPLE__
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        return false;
    }
    return ::fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && ::fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
#endif
}

}  // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(std::string path) {
    std::array<int, 2> ends{};
    if (!makeSocketPair(ends)) {
        return nullptr;
    }
    const auto [parentEnd, childEnd] = ends;

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, childEnd, STDIN_FILENO);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const std::array<char*, 2> arguments{path.data(), nullptr};
    pid_t process = 0;
    const int failure = ::posix_spawn(&process, path.c_str(), &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(childEnd);

    if (failure != 0) {
        ::close(parentEnd);
        return nullptr;
    }
    return std::unique_ptr<ChildProcess>(new ChildProcess(process, parentEnd));
}

ChildProcess::~ChildProcess() {
    ::kill(static_cast<pid_t>(process_), SIGKILL);
    ::waitpid(static_cast<pid_t>(process_), nullptr, 0);
}

}  // namespace netloupe
