#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <system_error>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/// What the files of this folder share.
namespace netloupe::platform::win32 {

struct CloseIt {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
/// Null if it could not be made.
using Handle = std::unique_ptr<void, CloseIt>;

inline Handle owned(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// Headers keep handles as numbers, so that they need not include this one.
inline HANDLE handleOf(std::intptr_t number) {
    return reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr)
}
inline std::intptr_t numberOf(HANDLE handle) {
    return reinterpret_cast<std::intptr_t>(handle);
}

/// In the words of the other systems, where they have such an error.
std::error_code errorOf(DWORD code);
[[noreturn]] void fail(DWORD code = ::GetLastError());

/// Absolute, and in the form that has no limit of 260 characters.
std::wstring systemPath(const std::filesystem::path& path);
/// The usual form of such a path.
std::filesystem::path plainPath(std::wstring path);

/// Also opens folders, and denies other programs nothing.
Handle openPath(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING, DWORD flags = 0);
/// A new file with a name of its own, which starts with `prefix`. Throws std::system_error.
Handle createIn(const std::filesystem::path& folder, const char* prefix, DWORD flags, std::filesystem::path& name);
/// Throws std::system_error.
void writeAll(HANDLE file, std::span<const std::byte> bytes);

inline std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32U | low;
}

/// One call passes no more than this.
inline constexpr std::size_t largestTransfer = 1U << 24U;

}  // namespace netloupe::platform::win32
