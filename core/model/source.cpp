#include "core/model/source.h"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "core/model/side_file_error.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

class MemorySource : public Source {
public:
    MemorySource(std::string bytes, std::string name) : bytes_(std::move(bytes)), name_(std::move(name)) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return bytes_.size(); }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        if (offset > size() || out.size() > size() - offset) {
            throw FormatError(offset, "the data ends too early");
        }
        std::memcpy(out.data(), bytes_.data() + offset, out.size());
    }

    SourcePtr openSideFile(std::string_view relativePath) const override {
        throw SideFileError(SideFileError::Missing, fmt::format("the data file '{}' is missing", relativePath));
    }

private:
    std::string bytes_;
    std::string name_;
};

}  // namespace

SourcePtr memorySource(std::string bytes, std::string name) {
    return std::make_shared<MemorySource>(std::move(bytes), std::move(name));
}

ByteRange::ByteRange(SourcePtr whole) : source_(std::move(whole)), size_(source_->size()) {}

void ByteRange::require(std::uint64_t start, std::uint64_t count, std::string_view what) const {
    if (contains(start, count)) {
        return;
    }
    std::string message = start > size_ ? fmt::format("{} starts {} past the end", what, counted(start - size_, "byte"))
                                        : fmt::format("{} needs {}, with only {} left", what, counted(count, "byte"),
                                                      groupedDigits(size_ - start));
    if (source_ && !source_->name().empty() && offset_ + size_ == source_->size()) {
        message += "; the file is truncated or damaged, so copy it again";
    }
    throw FormatError(offset_ + std::min(start, size_), message);
}

ByteRange ByteRange::slice(std::uint64_t start, std::uint64_t count, std::string_view what) const {
    require(start, count, what);
    ByteRange part = *this;
    part.offset_ += start;
    part.size_ = count;
    return part;
}

ByteRange ByteRange::from(std::uint64_t start, std::string_view what) const {
    return slice(start, size_ - std::min(start, size_), what);
}

void ByteRange::read(std::uint64_t start, std::span<std::byte> out) const {
    require(start, out.size(), "data");
    if (!out.empty()) {
        source_->read(offset_ + start, out);
    }
}

std::string ByteRange::readAll() const {
    return head(size_);
}

std::string ByteRange::head(std::size_t count) const {
    std::string bytes(std::min<std::uint64_t>(count, size_), '\0');
    read(0, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

}  // namespace netloupe
