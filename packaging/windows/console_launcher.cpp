// netloupe.com, which a terminal prefers to netloupe.exe. A terminal does not wait for a program that has a window, so
// this one runs it, waits, and passes on its exit status.

#include <string>

#include <windows.h>

int main() {
    constexpr DWORD longestPath = 32768;
    constexpr int failed = 2;
    std::wstring program(longestPath, L'\0');
    program.resize(::GetModuleFileNameW(nullptr, program.data(), longestPath));
    program.replace(program.rfind(L'.'), std::wstring::npos, L".exe");

    STARTUPINFOW start{};
    start.cb = sizeof(start);
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = ::GetStdHandle(STD_INPUT_HANDLE);
    start.hStdOutput = ::GetStdHandle(STD_OUTPUT_HANDLE);
    start.hStdError = ::GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION started{};
    if (::CreateProcessW(program.c_str(), ::GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                         &started) == 0) {
        constexpr std::string_view message =
            "netloupe: cannot start netloupe.exe, which must lie beside netloupe.com\n";
        DWORD written = 0;
        ::WriteFile(start.hStdError, message.data(), message.size(), &written, nullptr);
        return failed;
    }
    // Ctrl+C is for the program, and this one ends when that does.
    ::SetConsoleCtrlHandler(nullptr, TRUE);
    ::WaitForSingleObject(started.hProcess, INFINITE);
    DWORD status = failed;
    ::GetExitCodeProcess(started.hProcess, &status);
    return static_cast<int>(status);
}
