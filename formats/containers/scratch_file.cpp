#include "formats/containers/scratch_file.h"

#include <system_error>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/platform/paths.h"
#include "core/text/display_text.h"

namespace netloupe {

void ScratchFile::read(std::uint64_t offset, std::span<std::byte> out) const {
    try {
        if (out.empty() || file_->read(offset, out)) {
            return;
        }
    } catch (const std::system_error&) {
        // Reported below, like a file that has shrunk.
    }
    throw Error("what was unpacked cannot be read back");
}

void ScratchFile::requireRoom(std::uint64_t count) const {
    if (count > limit_ - size_) {
        throw Error(
            fmt::format("it unpacks to more than {}, the limit for its size; unpack it yourself", byteSize(limit_)));
    }
}

void ScratchFile::append(std::span<const char> bytes) {
    requireRoom(bytes.size());
    try {
        if (!file_) {
            file_ = platform::File::createTemporary(platform::temporaryFolder());
        }
        file_->append(std::as_bytes(bytes));
    } catch (const std::system_error& failure) {
        throw Error(fmt::format("it cannot be unpacked in {}: {}; TMPDIR chooses another folder",
                                platform::temporaryFolder().string(), failure.code().message()));
    }
    size_ += bytes.size();
}

}  // namespace netloupe
