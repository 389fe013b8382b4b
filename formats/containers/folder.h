#pragma once

#include <filesystem>

#include "core/model/side_files.h"
#include "formats/containers/container.h"

namespace netloupe {

/// The files in and below a folder. Nothing outside it is opened, even through a link.
class Folder : public Container {
public:
    explicit Folder(const std::filesystem::path& path) : path_(path), files_(path) {}

    std::vector<std::string> names() const override;
    bool contains(const std::string& name) const override;
    ByteRange open(const std::string& name) const override { return ByteRange(files_.open(name)); }

    const SideFiles& openedFiles() const { return files_; }

private:
    std::filesystem::path path_;
    SideFiles files_;
};

}  // namespace netloupe
