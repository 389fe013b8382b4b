#include "core/platform/replacement_file.h"

#include <utility>

#include "core/platform/paths.h"
#include "core/platform/windows/win32.h"

namespace netloupe {
namespace {

namespace win32 = platform::win32;

/// A file with this mark vanishes however the program ends.
bool markForDeletion(HANDLE file, bool isMarked) {
    FILE_DISPOSITION_INFO mark{static_cast<BOOLEAN>(isMarked)};
    return ::SetFileInformationByHandle(file, FileDispositionInfo, &mark, sizeof(mark)) != 0;
}

}  // namespace

ReplacementFile::ReplacementFile(const std::filesystem::path& path)
    : target_(platform::realPath(path).value_or(platform::absolutePath(path))) {
    if (platform::isFolder(path)) {
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    // Renaming would get around the protection of the file.
    win32::Handle file = win32::openPath(path, GENERIC_WRITE);
    if (!file && ::GetLastError() != ERROR_FILE_NOT_FOUND) {
        win32::fail();
    }
    isWrittenInPlace_ = file && ::GetFileType(file.get()) != FILE_TYPE_DISK;
    if (!isWrittenInPlace_) {
        file = win32::createIn(target_.parent_path(), ".netloupe-", 0, draft_);
        markForDeletion(file.get(), true);
    }
    handle_ = win32::numberOf(file.release());
}

ReplacementFile::~ReplacementFile() {
    if (handle_ != 0) {
        ::CloseHandle(win32::handleOf(handle_));
    }
    if (!draft_.empty()) {
        ::DeleteFileW(win32::systemPath(draft_).c_str());
    }
}

void ReplacementFile::append(std::span<const std::byte> bytes) {
    win32::writeAll(win32::handleOf(handle_), bytes);
}

void ReplacementFile::commit() {
    if (isWrittenInPlace_) {
        return;
    }
    // A full disk may show only now.
    if (::FlushFileBuffers(win32::handleOf(handle_)) == 0) {
        win32::fail();
    }
    markForDeletion(win32::handleOf(handle_), false);
    ::CloseHandle(win32::handleOf(std::exchange(handle_, 0)));
    if (::MoveFileExW(win32::systemPath(draft_).c_str(), win32::systemPath(target_).c_str(),
                      MOVEFILE_REPLACE_EXISTING) == 0) {
        win32::fail();
    }
    draft_.clear();
}

}  // namespace netloupe
