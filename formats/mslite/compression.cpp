#include "formats/mslite/compression.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/model/progress.h"
#include "core/text/plain_text.h"
#include "formats/binary/bit_stream.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe::mslite {
namespace {

void require(bool holds, const ByteRange& bytes, const char* what) {
    if (!holds) {
        throw FormatError(bytes.offset(), std::string("the compressed weight is damaged: ") + what);
    }
}

/// Reads a table of values, and then `count` indices into it.
std::vector<std::int16_t> readIndexedValues(BitStream& stream, const ByteRange& bytes, unsigned bits,
                                            std::uint64_t count) {
    const std::uint32_t size = stream.take(bits);
    std::vector<std::int16_t> table(size == 0 ? 1U << bits : size);
    std::ranges::generate(table, [&] { return static_cast<std::int16_t>(stream.take(bits) - (1U << (bits - 1))); });
    const unsigned indexBits = bitsToIndex(table.size());
    require(count * indexBits <= stream.remaining(), bytes, "it is too short");
    std::vector<std::int16_t> values(count);
    for (std::int16_t& value : values) {
        const std::uint32_t index = stream.take(indexBits);
        require(index < table.size(), bytes, "an index lies outside its table");
        value = table[index];
    }
    return values;
}

struct HuffmanNode {
    /// 0 for none, since the root is nobody's child.
    std::array<std::uint32_t, 2> children{};
    std::optional<int> key;
};

std::vector<HuffmanNode> huffmanTree(std::string_view keyText, std::string_view codeText, const ByteRange& bytes) {
    std::vector<std::string_view> keys = split(keyText, ' ');
    std::vector<std::string_view> codes = split(codeText, ' ');
    std::erase(keys, "");
    std::erase(codes, "");
    require(keys.size() == codes.size(), bytes, "its keys and codes differ in number");
    std::vector<HuffmanNode> tree(1);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        std::uint32_t node = 0;
        for (const char bit : codes[i]) {
            require(bit == '0' || bit == '1', bytes, "a code is not binary");
            if (tree[node].children[bit - '0'] == 0) {
                tree[node].children[bit - '0'] = static_cast<std::uint32_t>(tree.size());
                tree.emplace_back();
            }
            node = tree[node].children[bit - '0'];
        }
        tree[node].key = parseNumber<int>(keys[i]);
        require(tree[node].key.has_value(), bytes, "a key is not a number");
    }
    return tree;
}

struct FseState {
    std::uint32_t symbol = 0;
    std::uint32_t base = 0;
    unsigned width = 0;
};

std::vector<FseState> fseStates(std::vector<std::uint32_t> frequencies, unsigned stateBits, const ByteRange& bytes) {
    const std::uint32_t size = 1U << stateBits;
    std::vector<FseState> states(size);
    std::vector<bool> assigned(size);
    std::uint32_t position = 0;
    for (std::uint32_t symbol = 0; symbol < frequencies.size(); ++symbol) {
        for (std::uint32_t i = 0; i < frequencies[symbol]; ++i) {
            require(!assigned[position], bytes, "its frequencies exceed its states");
            assigned[position] = true;
            states[position].symbol = symbol;
            position = (position + size / 2 + size / 8 + 3) % size;
        }
    }
    require(std::ranges::count(assigned, true) == size, bytes, "its frequencies do not fill its states");
    for (FseState& state : states) {
        const std::uint32_t ordinal = frequencies[state.symbol]++;
        state.width = stateBits + 1 - static_cast<unsigned>(std::bit_width(ordinal));
        state.base = (ordinal << state.width) - size;
    }
    return states;
}

/// The bits of a last, partly filled word, and then those of the whole words from the last to the first.
class BackwardBits {
public:
    BackwardBits(PagedBytes& bytes, std::uint64_t firstWord, std::uint64_t wholeWords)
        : bytes_(bytes), firstWord_(firstWord), wordsLeft_(wholeWords) {
        const std::uint64_t tail = firstWord + 8 * wholeWords;
        available_ = bytes.scalar<std::uint8_t>(tail + 8, "the length of the last word");
        require(available_ <= 64, bytes.range(), "its last word is too long");
        word_ = available_ == 0 ? 0 : bytes.scalar<std::uint64_t>(tail, "the last word") >> (64 - available_);
    }

    std::uint32_t take(unsigned width) {
        std::uint64_t result = 0;
        for (unsigned taken = 0; taken < width;) {
            if (available_ == 0) {
                require(wordsLeft_ > 0, bytes_.range(), "it is too short");
                word_ = bytes_.scalar<std::uint64_t>(firstWord_ + 8 * --wordsLeft_, "a word");
                available_ = 64;
            }
            const unsigned now = std::min(width - taken, available_);
            result |= (word_ & ((std::uint64_t{1} << now) - 1)) << taken;
            word_ >>= now;
            available_ -= now;
            taken += now;
        }
        return static_cast<std::uint32_t>(result);
    }

private:
    PagedBytes& bytes_;
    std::uint64_t firstWord_;
    std::uint64_t wordsLeft_;
    std::uint64_t word_ = 0;
    unsigned available_ = 0;
};

}  // namespace

std::vector<std::int16_t> decodeIndexed(const ByteRange& bytes, unsigned bits, std::uint64_t count) {
    BitStream stream(bytes, BitOrder::HighFirst);
    return readIndexedValues(stream, bytes, bits, count);
}

std::vector<std::int16_t> decodeSparse(const ByteRange& bytes, unsigned bits, std::uint64_t count,
                                       const std::vector<std::int32_t>& zeroPoints) {
    BitStream stream(bytes, BitOrder::HighFirst);
    const unsigned gapBits = stream.take(8);
    const std::uint32_t entries = stream.take(32);
    require(entries <= count && !zeroPoints.empty() && count % zeroPoints.size() == 0, bytes,
            "it does not fit its shape");
    const std::vector<std::int16_t> values = readIndexedValues(stream, bytes, bits, entries);
    std::vector<std::int16_t> elements(count);
    for (std::uint64_t i = 0; i < count; ++i) {
        elements[i] = static_cast<std::int16_t>(zeroPoints[i / (count / zeroPoints.size())]);
    }
    std::uint64_t position = 0;
    for (const std::int16_t value : values) {
        position += stream.take(gapBits);
        require(position < count, bytes, "an entry lies outside its shape");
        elements[position++] = value;
    }
    return elements;
}

std::vector<std::int16_t> decodeHuffman(const ByteRange& bytes, std::uint64_t count, const std::stop_token& stop) {
    constexpr int endKey = 128;
    constexpr std::size_t longestHeader = 1U << 17U;
    const std::string header = bytes.head(longestHeader);
    const std::vector<std::string_view> parts = split(header, '#');
    require(parts.size() >= 3, bytes, "it has no table of codes");
    const std::vector<HuffmanNode> tree = huffmanTree(parts[0], parts[1], bytes);
    BitStream stream(bytes.from(parts[0].size() + parts[1].size() + 2), BitOrder::HighFirst);
    std::vector<std::int16_t> elements;
    for (std::uint32_t node = 0; elements.size() < count;) {
        throwIfCancelled(stop);
        node = tree[node].children[stream.take(1)];
        require(node != 0 && tree[node].key != endKey, bytes, "it ends too soon or holds an unknown code");
        if (const std::optional<int> key = tree[node].key) {
            elements.push_back(static_cast<std::int16_t>(*key));
            node = 0;
        }
    }
    return elements;
}

std::vector<std::uint32_t> decodeFse(const ByteRange& bytes, std::uint64_t count, const std::stop_token& stop) {
    PagedBytes paged(bytes);
    const auto symbols = paged.scalar<std::uint16_t>(0, "the count of symbols");
    const auto stateBits = paged.scalar<std::uint16_t>(2, "the count of states");
    const auto words = paged.scalar<std::uint32_t>(4, "the count of words");
    require(stateBits <= 24 && words > 0, bytes, "its header is not valid");
    const std::uint64_t listSize = (4 * std::uint64_t{symbols} + 7) / 8 * 8;
    std::vector<std::uint32_t> frequencies(symbols);
    std::vector<std::uint32_t> values(symbols);
    paged.read(8, std::as_writable_bytes(std::span(frequencies)), "the frequencies");
    paged.read(8 + listSize, std::as_writable_bytes(std::span(values)), "the values");
    const std::vector<FseState> states = fseStates(std::move(frequencies), stateBits, bytes);

    BackwardBits stream(paged, 8 + 2 * listSize, words - 1);
    std::vector<std::uint32_t> elements(count);
    std::uint32_t state = stream.take(stateBits);
    for (std::uint64_t left = count; left-- > 0;) {
        throwIfCancelled(stop);
        elements[left] = values[states[state].symbol];
        state = left > 0 ? states[state].base + stream.take(states[state].width) : 0;
    }
    return elements;
}

}  // namespace netloupe::mslite
