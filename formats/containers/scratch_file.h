#pragma once

#include <optional>

#include "core/model/source.h"
#include "core/platform/file.h"

namespace netloupe {

/// A temporary file without a name, for what is unpacked. It is filled before anyone reads it.
class ScratchFile : public Source {
public:
    explicit ScratchFile(std::uint64_t limit) : limit_(limit) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return size_; }
    SourcePtr openSideFile(std::string_view /*path*/) const override { return nullptr; }
    void read(std::uint64_t offset, std::span<std::byte> out) const override;

    /// These two throw Error beyond the limit.
    void requireRoom(std::uint64_t count) const;
    void append(std::span<const char> bytes);

private:
    std::string name_;
    std::uint64_t limit_;
    std::uint64_t size_ = 0;
    std::optional<platform::File> file_;
};

}  // namespace netloupe
