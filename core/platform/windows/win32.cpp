#include "core/platform/windows/win32.h"

#include <algorithm>
#include <random>

#include "core/platform/paths.h"

namespace netloupe::platform::win32 {
namespace {

constexpr std::wstring_view longPrefix = LR"(\\?\)";
constexpr std::wstring_view longSharePrefix = LR"(\\?\UNC\)";
constexpr std::wstring_view devicePrefix = LR"(\\.\)";
constexpr std::wstring_view sharePrefix = LR"(\\)";

/// The standard library would call it a lack of permission.
class LockCategory : public std::error_category {
public:
    const char* name() const noexcept override { return "lock"; }
    std::string message(int /*code*/) const override { return "another program has locked the file"; }
};

}  // namespace

std::error_code errorOf(DWORD code) {
    static const LockCategory locked;
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION) {
        return {static_cast<int>(code), locked};
    }
    if (code == ERROR_INVALID_NAME) {
        return std::make_error_code(std::errc::no_such_file_or_directory);
    }
    const std::error_code error(static_cast<int>(code), std::system_category());
    const std::error_condition common = error.default_error_condition();
    return common.category() == std::generic_category() ? std::error_code(common.value(), common.category()) : error;
}

void fail(DWORD code) {
    throw std::system_error(errorOf(code));
}

std::wstring systemPath(const std::filesystem::path& path) {
    std::wstring full = absolutePath(path).native();
    if (full.empty() || full.starts_with(longPrefix) || full.starts_with(devicePrefix)) {
        return full;
    }
    return full.starts_with(sharePrefix) ? full.replace(0, sharePrefix.size(), longSharePrefix)
                                         : full.insert(0, longPrefix);
}

std::filesystem::path plainPath(std::wstring path) {
    if (path.starts_with(longSharePrefix)) {
        return path.replace(0, longSharePrefix.size(), sharePrefix);
    }
    return path.starts_with(longPrefix) ? path.substr(longPrefix.size()) : path;
}

Handle openPath(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags) {
    constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const std::wstring name = systemPath(path);
    return owned(
        ::CreateFileW(name.c_str(), access, shareAll, nullptr, creation, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

Handle createIn(const std::filesystem::path& folder, const char* prefix, DWORD flags, std::filesystem::path& name) {
    std::random_device random;
    while (true) {
        name = folder / (prefix + std::to_string(random()));
        if (Handle file = openPath(name, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW, flags)) {
            return file;
        }
        if (::GetLastError() != ERROR_FILE_EXISTS) {
            fail();
        }
    }
}

void writeAll(HANDLE file, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        DWORD count = 0;
        if (::WriteFile(file, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), largestTransfer)), &count,
                        nullptr) == 0) {
            fail();
        }
        bytes = bytes.subspan(count);
    }
}

}  // namespace netloupe::platform::win32
