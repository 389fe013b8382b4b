#include "formats/containers/zlib_stream.h"

#include <vector>

#include <zlib.h>

#include "core/model/errors.h"

namespace netloupe {

namespace {

enum class StreamEnd : std::uint8_t { Whole, Cut, Damaged };

struct Inflation {
    StreamEnd end;
    std::uint64_t taken;
};

Inflation inflateAll(const ByteRange& file, const std::function<void(std::span<const char>)>& write) {
    constexpr std::size_t pieceSize = 1U << 16U;
    z_stream state{};
    if (inflateInit(&state) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&state, inflateEnd);
    std::vector<char> output(4 * pieceSize);
    std::string input;
    std::uint64_t taken = 0;
    int result = Z_OK;
    while (result == Z_OK) {
        if (state.avail_in == 0) {
            input = file.from(taken).head(pieceSize);
            taken += input.size();
            state.next_in = reinterpret_cast<Bytef*>(input.data());
            state.avail_in = static_cast<uInt>(input.size());
        }
        state.next_out = reinterpret_cast<Bytef*>(output.data());
        state.avail_out = static_cast<uInt>(output.size());
        result = inflate(&state, Z_NO_FLUSH);
        write(std::span(output).first(output.size() - state.avail_out));
    }
    switch (result) {
        case Z_MEM_ERROR: throw std::bad_alloc();
        case Z_STREAM_END: return {StreamEnd::Whole, taken};
        case Z_BUF_ERROR: return {StreamEnd::Cut, taken};
        default: return {StreamEnd::Damaged, taken - state.avail_in};
    }
}

}  // namespace

bool isZlibStream(const ByteRange& file) {
    // The header has only two bytes, which a text can have too.
    constexpr std::uint64_t tried = 256;
    if (file.size() < 8 || file.head(1) != "\x78") {
        return false;
    }
    return inflateAll(file.slice(0, std::min(tried, file.size())), [](std::span<const char>) {}).end !=
           StreamEnd::Damaged;
}

void inflateZlibStream(const ByteRange& file, const std::function<void(std::span<const char>)>& write) {
    const Inflation inflation = inflateAll(file, write);
    if (inflation.end != StreamEnd::Whole) {
        throw FormatError(file.offset() + inflation.taken,
                          "the compressed data is truncated or damaged; copy it again");
    }
}

}  // namespace netloupe
