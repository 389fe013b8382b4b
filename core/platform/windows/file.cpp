#include "core/platform/file.h"

#include <algorithm>
#include <utility>

#include "core/platform/windows/win32.h"

namespace netloupe::platform {

File File::openToRead(const std::filesystem::path& path) {
    win32::Handle file = win32::openPath(path, GENERIC_READ);
    if (!file) {
        win32::fail();
    }
    return File(win32::numberOf(file.release()));
}

File File::createTemporary(const std::filesystem::path& folder) {
    std::filesystem::path name;
    win32::Handle file =
        win32::createIn(folder, "netloupe-", FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, name);
    return File(win32::numberOf(file.release()));
}

File File::standardOutput() {
    // A program that was double-clicked has none, and what it prints is dropped.
    HANDLE copy = nullptr;
    HANDLE self = ::GetCurrentProcess();
    if (::DuplicateHandle(self, ::GetStdHandle(STD_OUTPUT_HANDLE), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0) {
        copy = win32::openPath("NUL", GENERIC_WRITE).release();
    }
    return File(win32::numberOf(copy));
}

File::File(File&& other) noexcept : handle_(std::exchange(other.handle_, 0)) {}

File& File::operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
}

File::~File() {
    if (handle_ != 0) {
        ::CloseHandle(win32::handleOf(handle_));
    }
}

FileStatus File::status() const {
    if (::GetFileType(win32::handleOf(handle_)) != FILE_TYPE_DISK) {
        return {};
    }
    BY_HANDLE_FILE_INFORMATION facts{};
    if (::GetFileInformationByHandle(win32::handleOf(handle_), &facts) == 0) {
        win32::fail();
    }
    constexpr std::int64_t ticksInSecond = 10'000'000;
    const auto ticks = static_cast<std::int64_t>(
        win32::joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime));
    return {
        (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::Regular,
        {win32::joined(facts.nFileIndexHigh, facts.nFileIndexLow),
         win32::joined(facts.nFileSizeHigh, facts.nFileSizeLow), ticks / ticksInSecond, ticks % ticksInSecond * 100}};
}

bool File::read(std::uint64_t offset, std::span<std::byte> out) const {
    while (!out.empty()) {
        OVERLAPPED position{};
        position.Offset = static_cast<DWORD>(offset);
        position.OffsetHigh = static_cast<DWORD>(offset >> 32U);
        const auto wanted = static_cast<DWORD>(std::min(out.size(), win32::largestTransfer));
        DWORD count = 0;
        if (::ReadFile(win32::handleOf(handle_), out.data(), wanted, &count, &position) == 0 &&
            ::GetLastError() != ERROR_HANDLE_EOF) {
            win32::fail();
        }
        if (count == 0) {
            return false;
        }
        out = out.subspan(count);
        offset += count;
    }
    return true;
}

void File::append(std::span<const std::byte> bytes) {
    // A read has moved the file's position.
    if (::GetFileType(win32::handleOf(handle_)) == FILE_TYPE_DISK) {
        ::SetFilePointerEx(win32::handleOf(handle_), {}, nullptr, FILE_END);
    }
    win32::writeAll(win32::handleOf(handle_), bytes);
}

}  // namespace netloupe::platform
