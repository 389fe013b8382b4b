#include "formats/containers/archive_members.h"

#include <filesystem>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "core/model/side_file_error.h"
#include "core/platform/path_text.h"

namespace netloupe {

namespace {

using MemberPath = std::filesystem::path;
using MembersPtr = std::shared_ptr<const ArchiveMembers>;

/// With the first link among its folders, or itself, replaced by what that leads to. Nothing if there is none.
std::optional<MemberPath> throughFirstLink(const ArchiveMembers& members, const MemberPath& path) {
    MemberPath walked;
    bool hasMetLink = false;
    for (const MemberPath& step : path) {
        walked /= step;
        if (const auto link = hasMetLink ? members.links.end() : members.links.find(platform::textOf(walked));
            link != members.links.end()) {
            walked = link->second;
            hasMetLink = true;
        }
    }
    return hasMetLink ? std::optional(walked.lexically_normal()) : std::nullopt;
}

/// The name of the file that the path leads to.
std::optional<std::string> fileAt(const ArchiveMembers& members, const MemberPath& path) {
    constexpr int mostLinks = 40;
    constexpr std::size_t longestLinkedPath = 4096;
    std::optional<MemberPath> next = path.lexically_normal();
    for (int links = 0; next && links <= mostLinks; ++links) {
        if (std::string name = platform::textOf(*next); members.files.contains(name)) {
            return name;
        }
        next = next->native().size() <= longestLinkedPath ? throughFirstLink(members, *next) : std::nullopt;
    }
    return std::nullopt;
}

class MemberSource : public Source {
public:
    /// `file` is what `path` leads to.
    MemberSource(MembersPtr members, MemberPath path, const std::string& file)
        : members_(std::move(members)),
          path_(std::move(path)),
          file_(file),
          bytes_(members_->files.at(file)),
          name_(path_.filename().string()) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return bytes_.size(); }
    void read(std::uint64_t offset, std::span<std::byte> out) const override { bytes_.read(offset, out); }

    SourcePtr openSideFile(std::string_view relativePath) const override {
        for (const MemberPath& own : {path_, file_}) {
            const MemberPath path = own.parent_path() / relativePath;
            if (const std::optional<std::string> file = fileAt(*members_, path)) {
                return std::make_shared<MemberSource>(members_, path, *file);
            }
        }
        throw SideFileError(SideFileError::Missing,
                            fmt::format("the data file '{}' is not in the archive", relativePath));
    }

private:
    MembersPtr members_;
    MemberPath path_;
    MemberPath file_;
    ByteRange bytes_;
    std::string name_;
};

class UnpackedFiles : public Container {
public:
    explicit UnpackedFiles(MembersPtr members) : members_(std::move(members)) {}

    std::vector<std::string> names() const override {
        std::set<std::string> names;
        for (const auto& [name, bytes] : members_->files) {
            names.insert(name);
        }
        for (const auto& [name, target] : members_->links) {
            if (const std::optional<std::string> file = fileAt(*members_, name)) {
                names.erase(*file);
                names.insert(name);
            }
        }
        return {names.begin(), names.end()};
    }

    bool contains(const std::string& name) const override { return fileAt(*members_, name).has_value(); }

    ByteRange open(const std::string& name) const override {
        const std::optional<std::string> file = fileAt(*members_, name);
        if (!file) {
            throw FormatError(fmt::format("the archive has no '{}'", name));
        }
        return ByteRange(std::make_shared<MemberSource>(members_, name, *file));
    }

private:
    MembersPtr members_;
};

}  // namespace

ContainerPtr containerOf(ArchiveMembers members) {
    return std::make_shared<const UnpackedFiles>(std::make_shared<const ArchiveMembers>(std::move(members)));
}

}  // namespace netloupe
