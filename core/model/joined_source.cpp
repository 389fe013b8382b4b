#include <algorithm>

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {
namespace {

class JoinedSource : public Source {
public:
    explicit JoinedSource(std::vector<ByteRange> parts) : parts_(std::move(parts)) {
        for (const ByteRange& part : parts_) {
            starts_.push_back(starts_.back() + part.size());
        }
    }

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return starts_.back(); }
    SourcePtr openSideFile(std::string_view /*path*/) const override { return nullptr; }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        if (offset > size() || out.size() > size() - offset) {
            throw Error("the data ends too soon");
        }
        while (!out.empty()) {
            const std::size_t part = std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1;
            const std::size_t count = std::min<std::uint64_t>(out.size(), starts_[part + 1] - offset);
            parts_[part].read(offset - starts_[part], out.first(count));
            offset += count;
            out = out.subspan(count);
        }
    }

private:
    std::string name_;
    std::vector<ByteRange> parts_;
    std::vector<std::uint64_t> starts_{0};
};

}  // namespace

ByteRange joinedRanges(std::vector<ByteRange> parts) {
    return parts.size() == 1 ? parts[0] : ByteRange(std::make_shared<JoinedSource>(std::move(parts)));
}

}  // namespace netloupe
