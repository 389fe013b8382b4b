#include "formats/containers/packed_files.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/platform/path_text.h"
#include "formats/containers/archive_members.h"
#include "formats/containers/archive_reader.h"
#include "formats/containers/scratch_file.h"
#include "formats/containers/zlib_stream.h"

namespace netloupe {

namespace {

constexpr std::size_t tarBlockSize = 512;

bool startsWithTarHeader(std::string_view head) {
    constexpr std::size_t markAt = 257;
    return head.size() > markAt && head.substr(markAt).starts_with("ustar");
}

/// Fills one temporary file with all that an archive holds in compressed form.
class Unpacker {
public:
    Unpacker(const ByteRange& file, const Progress& progress)
        : file_(file),
          progress_(progress),
          scratch_(std::make_shared<ScratchFile>(std::max(std::uint64_t{1} << 28U, 100 * file.size()))) {}

    ArchiveMembers zlibStream() {
        inflateZlibStream(file_, [&](std::span<const char> bytes) { append(bytes); });
        return {{{loneName(), ByteRange(scratch_)}}, {}};
    }

    ArchiveMembers archive() {
        ArchiveMembers members;
        ArchiveReader reader(file_, ArchiveReader::Anything);
        while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
            progress_.throwIfCancelled();
            const std::string name = entry->name.empty() ? loneName() : platform::normalText(entry->name);
            // Of a repeated name the last counts.
            if (entry->linkTarget) {
                members.links[name] = *entry->linkTarget;
                members.files.erase(name);
            } else {
                members.files[name] = contentOf(*entry, reader);
                members.links.erase(name);
            }
        }
        return members;
    }

private:
    std::string loneName() const { return std::filesystem::path(file_.source()->name()).stem().string(); }

    void append(std::span<const char> bytes) {
        progress_.report(std::min(1.0, static_cast<double>(scratch_->size()) / static_cast<double>(file_.size())));
        scratch_->append(bytes);
    }

    ByteRange contentOf(const ArchiveReader::Entry& entry, ArchiveReader& reader) {
        if (entry.packing == ArchiveReader::Plain) {
            return file_.slice(entry.offset, *entry.size, "an entry of the archive");
        }
        // libarchive fails on an empty member that LZMA has packed.
        if (entry.size == 0) {
            return {};
        }
        scratch_->requireRoom(entry.size.value_or(0));
        const std::uint64_t start = scratch_->size();
        while (const std::size_t count = reader.read(buffer_)) {
            append(std::span(buffer_).first(count));
        }
        return ByteRange(scratch_).from(start);
    }

    const ByteRange& file_;
    const Progress& progress_;
    std::shared_ptr<ScratchFile> scratch_;
    std::vector<char> buffer_ = std::vector<char>(1U << 18U);
};

}  // namespace

bool isCompressed(const ByteRange& file) {
    using namespace std::string_view_literals;
    constexpr std::array marks{"\x1F\x8B\x08"sv,     "BZh"sv,     "\xFD\x37zXZ"sv, "\x28\xB5\x2F\xFD"sv,
                               "\x04\x22\x4D\x18"sv, "\x5D\0\0"sv};
    const std::string head = file.head(8);
    return std::ranges::any_of(marks, [&](std::string_view mark) { return head.starts_with(mark); }) ||
           isZlibStream(file);
}

bool isPacked(const ByteRange& file) {
    const std::string head = file.head(tarBlockSize);
    return startsWithTarHeader(head) || head.starts_with("PK\3\4") || isCompressed(file);
}

std::string_view firstNameInTar(std::string_view head) {
    constexpr std::size_t kindAt = 156;
    constexpr std::size_t longestName = 100;
    if (startsWithTarHeader(head) && head[kindAt] == 'x') {
        // A header of the pax kind comes first, with one block of its own fields.
        head.remove_prefix(std::min(head.size(), 2 * tarBlockSize));
    }
    return startsWithTarHeader(head) ? head.substr(0, std::min(longestName, head.find('\0'))) : std::string_view();
}

ContainerPtr unpack(const ByteRange& file, const Progress& progress) {
    Unpacker unpacker(file, progress);
    return containerOf(isZlibStream(file) ? unpacker.zlibStream() : unpacker.archive());
}

}  // namespace netloupe
