#include "formats/containers/packed_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "core/model/side_file_error.h"
#include "formats/containers/archive_reader.h"
#include "formats/containers/scratch_file.h"

namespace netloupe {
namespace {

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

class UnpackedFiles : public Container {
public:
    explicit UnpackedFiles(std::shared_ptr<const Members> members) : members_(std::move(members)) {}

    std::vector<std::string> names() const override {
        std::vector<std::string> names;
        std::ranges::transform(*members_, std::back_inserter(names), &Members::value_type::first);
        return names;
    }

    bool contains(const std::string& name) const override { return members_->contains(name); }

    ByteRange open(const std::string& name) const override {
        const auto found = members_->find(name);
        if (found == members_->end()) {
            throw FormatError(fmt::format("the archive has no '{}'", name));
        }
        return ByteRange(std::make_shared<MemberSource>(members_, found));
    }

private:
    std::shared_ptr<const Members> members_;
};

}  // namespace

bool isPacked(const ByteRange& file) {
    constexpr std::size_t tarMarkAt = 257;
    const std::string head = file.head(tarMarkAt + 5);
    return (head.size() == tarMarkAt + 5 && head.ends_with("ustar")) ||
           std::ranges::any_of(std::array{"PK\3\4", "\x1F\x8B\x08", "BZh", "\xFD\x37zXZ", "\x28\xB5\x2F\xFD"},
                               [&](const char* mark) { return head.starts_with(mark); });
}

ContainerPtr unpack(const ByteRange& file, const Progress& progress) {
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
    return std::make_shared<const UnpackedFiles>(members);
}

}  // namespace netloupe
