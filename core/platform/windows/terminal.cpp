#include "core/platform/terminal.h"

#include <cstdio>

#include <fcntl.h>
#include <io.h>

#include "core/platform/windows/win32.h"

// It needs the header above.
#include <shellapi.h>

namespace netloupe::platform {
namespace {

/// The console outlives the program. 0 without one.
UINT usualCodePage = 0;

bool isRedirected(HANDLE stream) {
    return ::GetFileType(stream) == FILE_TYPE_DISK || ::GetFileType(stream) == FILE_TYPE_PIPE;
}

void attachToConsoleOfParent() {
    HANDLE output = ::GetStdHandle(STD_OUTPUT_HANDLE);
    HANDLE errors = ::GetStdHandle(STD_ERROR_HANDLE);
    const bool keepsOutput = isRedirected(output);
    const bool keepsErrors = isRedirected(errors);
    if ((keepsOutput && keepsErrors) || ::AttachConsole(ATTACH_PARENT_PROCESS) == 0) {
        return;
    }
    // Attaching may replace the streams that the user has redirected.
    if (keepsOutput) {
        ::SetStdHandle(STD_OUTPUT_HANDLE, output);
    }
    if (keepsErrors) {
        ::SetStdHandle(STD_ERROR_HANDLE, errors);
    } else if (DWORD mode = 0; ::GetConsoleMode(::GetStdHandle(STD_ERROR_HANDLE), &mode) != 0) {
        static_cast<void>(std::freopen("CONOUT$", "wb", stderr));
    }
}

}  // namespace

std::vector<std::string> commandWords(std::span<char* const> /*arguments*/) {
    int count = 0;
    wchar_t** const wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int index = 1; index < count; ++index) {
        const int size = ::WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, nullptr, 0, nullptr, nullptr);
        std::string& word = words.emplace_back(size - 1, '\0');
        ::WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, word.data(), size, nullptr, nullptr);
    }
    ::LocalFree(wide);
    return words;
}

void connectToTerminal() {
    attachToConsoleOfParent();
    ::_setmode(::_fileno(stderr), _O_BINARY);
    usualCodePage = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
}

int endProgram(int status) {
    static_cast<void>(std::fflush(nullptr));
    if (usualCodePage != 0) {
        ::SetConsoleOutputCP(usualCodePage);
    }
    ::TerminateProcess(::GetCurrentProcess(), status);
    return status;
}

bool errorsGoToTerminal() {
    HANDLE errors = ::GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return ::GetConsoleMode(errors, &mode) != 0 &&
           ::SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace netloupe::platform
