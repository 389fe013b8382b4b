#include "formats/containers/inflated_source.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include <zlib.h>

#include "core/model/errors.h"

namespace netloupe {
namespace {

/// A place in a deflate stream, from which to go on.
class Inflater {
public:
    Inflater() { check(inflateInit2(&state_, -MAX_WBITS)); }
    Inflater(const Inflater& other) : taken_(other.taken_), given_(other.given_) {
        check(inflateCopy(&state_, &other.state_));
    }
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&state_); }

    std::uint64_t position() const { return given_; }

    void fill(const ByteRange& stream, std::span<std::byte> out) {
        state_.next_out = reinterpret_cast<Bytef*>(out.data());
        state_.avail_out = static_cast<uInt>(out.size());
        while (state_.avail_out > 0) {
            std::string input = stream.from(taken_).head(std::clamp<std::size_t>(state_.avail_out, 4096, 1U << 16U));
            state_.next_in = reinterpret_cast<Bytef*>(input.data());
            state_.avail_in = static_cast<uInt>(input.size());
            const int result = inflate(&state_, Z_NO_FLUSH);
            taken_ += input.size() - state_.avail_in;
            if (result == Z_MEM_ERROR) {
                throw std::bad_alloc();
            }
            if (result != Z_OK && (result != Z_STREAM_END || state_.avail_out > 0)) {
                throw FormatError(stream.offset() + taken_, "compressed data is damaged or ends too early");
            }
        }
        given_ += out.size();
    }

private:
    static void check(int result) {
        if (result != Z_OK) {
            throw std::bad_alloc();
        }
    }

    mutable z_stream state_{};
    std::uint64_t taken_ = 0;
    std::uint64_t given_ = 0;
};

class InflatedSource : public Source {
public:
    InflatedSource(ByteRange stream, std::uint64_t size) : stream_(std::move(stream)), size_(size) {}

    const std::string& name() const override { return stream_.source()->name(); }
    std::uint64_t size() const override { return size_; }
    SourcePtr openSideFile(std::string_view path) const override { return stream_.source()->openSideFile(path); }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        const std::scoped_lock lock(mutex_);
        std::unique_ptr<Inflater> cursor = std::move(latest_);
        const auto after = marks_.upper_bound(offset);
        const std::uint64_t marked = after == marks_.begin() ? 0 : std::prev(after)->first;
        if (!cursor || cursor->position() > offset || cursor->position() < marked) {
            cursor = marked == 0 ? std::make_unique<Inflater>() : std::make_unique<Inflater>(marks_.at(marked));
        }
        for (std::vector<std::byte> skipped; cursor->position() < offset;) {
            skipped.resize(std::min(offset - cursor->position(), cheapToRedo));
            advance(*cursor, skipped);
        }
        advance(*cursor, out);
        // An archive can have thousands of entries, of which only the headers are read.
        if (cursor->position() > cheapToRedo && cursor->position() < size_) {
            latest_ = std::move(cursor);
        }
    }

private:
    static constexpr std::uint64_t markSpacing = 1U << 23U;
    static constexpr std::uint64_t cheapToRedo = 1U << 16U;

    void advance(Inflater& cursor, std::span<std::byte> out) const {
        while (!out.empty()) {
            const std::size_t count = std::min(out.size(), markSpacing - cursor.position() % markSpacing);
            cursor.fill(stream_, out.first(count));
            out = out.subspan(count);
            if (cursor.position() % markSpacing == 0) {
                marks_.try_emplace(cursor.position(), cursor);
            }
        }
    }

    ByteRange stream_;
    std::uint64_t size_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Inflater> latest_;
    mutable std::map<std::uint64_t, Inflater> marks_;
};

}  // namespace

ByteRange inflated(ByteRange stream, std::uint64_t size) {
    constexpr std::uint64_t bestRatioOfDeflate = 1032;
    if (size / bestRatioOfDeflate > stream.size()) {
        throw FormatError(stream.offset(), "an entry of the archive claims more bytes than its data can hold");
    }
    return ByteRange(std::make_shared<InflatedSource>(std::move(stream), size));
}

}  // namespace netloupe
