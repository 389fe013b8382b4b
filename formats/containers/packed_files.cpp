#include "formats/containers/packed_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "core/model/file_source.h"
#include "core/platform/file.h"
#include "core/text/display_text.h"
#include "formats/containers/archive_reader.h"

namespace netloupe {
namespace {

/// It is filled before anyone reads it.
class ScratchFile : public Source {
public:
    explicit ScratchFile(std::uint64_t limit) : limit_(limit) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return size_; }
    SourcePtr openSideFile(std::string_view /*path*/) const override { return nullptr; }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        try {
            if (out.empty() || file_->read(offset, out)) {
                return;
            }
        } catch (const std::system_error&) {
            // Reported below, like a file that has shrunk.
        }
        throw Error("what was unpacked cannot be read back");
    }

    void requireRoom(std::uint64_t count) const {
        if (count > limit_ - size_) {
            throw Error(fmt::format("it unpacks to more than {}, the limit for its size; unpack it yourself",
                                    byteSize(limit_)));
        }
    }

    void append(std::span<const char> bytes) {
        requireRoom(bytes.size());
        try {
            if (!file_) {
                file_ = platform::File::createTemporary();
            }
            file_->append(std::as_bytes(bytes));
        } catch (const std::system_error&) {
            throw Error("there is no room in the temporary folder to unpack it");
        }
        size_ += bytes.size();
    }

private:
    std::string name_;
    std::uint64_t limit_;
    std::uint64_t size_ = 0;
    std::optional<platform::File> file_;
};

using Members = std::map<std::string, ByteRange>;

class MemberSource : public Source {
public:
    MemberSource(std::shared_ptr<const Members> members, Members::const_iterator own)
        : members_(std::move(members)), own_(own), name_(std::filesystem::path(own->first).filename()) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return own_->second.size(); }
    void read(std::uint64_t offset, std::span<std::byte> out) const override { own_->second.read(offset, out); }

    SourcePtr openSideFile(std::string_view relativePath) const override {
        const auto found =
            members_->find((std::filesystem::path(own_->first).parent_path() / relativePath).lexically_normal());
        if (found == members_->end()) {
            throw SideFileError(SideFileError::Missing,
                                fmt::format("the data file '{}' is not in the archive", relativePath));
        }
        return std::make_shared<MemberSource>(members_, found);
    }

private:
    std::shared_ptr<const Members> members_;
    Members::const_iterator own_;
    std::string name_;
};

}  // namespace

bool isPacked(const ByteRange& file) {
    constexpr std::size_t tarMarkAt = 257;
    const std::string head = file.head(tarMarkAt + 5);
    return (head.size() == tarMarkAt + 5 && head.ends_with("ustar")) ||
           std::ranges::any_of(std::array{"PK\3\4", "\x1F\x8B\x08", "BZh", "\xFD\x37zXZ", "\x28\xB5\x2F\xFD"},
                               [&](const char* mark) { return head.starts_with(mark); });
}

std::vector<SourcePtr> unpack(const ByteRange& file, const Progress& progress) {
    const auto scratch = std::make_shared<ScratchFile>(std::max(std::uint64_t{1} << 28U, 100 * file.size()));
    const auto members = std::make_shared<Members>();
    std::vector<char> buffer(1U << 18U);
    ArchiveReader reader(file, ArchiveReader::Anything);
    while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
        const std::string name = entry->name.empty() ? std::filesystem::path(file.source()->name()).stem()
                                                     : std::filesystem::path(entry->name).lexically_normal();
        if (entry->packing == ArchiveReader::Plain) {
            (*members)[name] = file.slice(entry->offset, *entry->size, "an entry of the archive");
            continue;
        }
        scratch->requireRoom(entry->size.value_or(0));
        const std::uint64_t start = scratch->size();
        while (const std::size_t count = reader.read(buffer)) {
            progress.report(std::min(1.0, static_cast<double>(scratch->size()) / static_cast<double>(file.size())));
            scratch->append(std::span(buffer).first(count));
        }
        (*members)[name] = ByteRange(scratch).from(start);
    }
    std::vector<SourcePtr> sources;
    for (auto member = members->begin(); member != members->end(); ++member) {
        sources.push_back(std::make_shared<MemberSource>(members, member));
    }
    return sources;
}

}  // namespace netloupe
