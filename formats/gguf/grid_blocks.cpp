#include "formats/gguf/grid_blocks.h"

#include <bit>

#include "core/text/plain_text.h"
#include "formats/text/settings.h"
#include "resources/embedded.h"

namespace netloupe::gguf {
namespace {

/// The elements of all points, one after another.
std::vector<float> gridNamed(std::string_view heading) {
    const std::string_view all = embedded::formatFile("gguf/grids.list");
    const std::string_view own = all.substr(all.find(heading) + heading.size());
    const std::size_t pointsStart = own.find('\n');
    const std::vector<std::string_view> levels = wordsOf(own.substr(0, pointsStart));
    std::vector<float> elements;
    for (const char digit : own.substr(pointsStart, own.find('[') - pointsStart)) {
        if (digit >= '0') {
            elements.push_back(parseNumber<float>(levels.at(digit - '0')).value());
        }
    }
    return elements;
}

float signAt(std::uint32_t signs, int i) {
    return (signs >> (i % 8) & 1U) != 0 ? -1 : 1;
}

/// Seven signs are stored, and the eighth makes the negative ones even in number.
float evenSignAt(std::uint32_t seven, int i) {
    return signAt(seven | static_cast<std::uint32_t>(std::popcount(seven) % 2) << 7U, i);
}

float scaleOf(const Block& block, std::uint32_t code, float step) {
    return block.half(0) * (0.5F + static_cast<float>(code)) * step;
}

float ternaryAt(std::uint32_t point, int i, bool isShiftedDown) {
    static const std::vector<float> grid = gridNamed("[IQ1_S]");
    return grid[8 * point + i % 8] + (isShiftedDown ? -0.125F : 0.125F);
}

}  // namespace

float iq2Xxs(const Block& block, int i) {
    static const std::vector<float> grid = gridNamed("[IQ2_XXS]");
    const int part = 2 + i / 32 * 8;
    const std::uint32_t signsAndScale = block.word(part + 4, 4);
    return scaleOf(block, signsAndScale >> 28U, 0.25F) * grid[8 * block.bytes[part + i / 8 % 4] + i % 8] *
           evenSignAt(signsAndScale >> (7 * (i / 8 % 4)) & 127U, i);
}

float iq2Xs(const Block& block, int i) {
    static const std::vector<float> grid = gridNamed("[IQ2_XS]");
    const std::uint32_t code = block.word(2 + i / 8 * 2, 2);
    return scaleOf(block, block.code(66, 4, 1, i / 16), 0.25F) * grid[8 * (code & 511U) + i % 8] *
           evenSignAt(code >> 9U, i);
}

float iq2S(const Block& block, int i) {
    static const std::vector<float> grid = gridNamed("[IQ2_S]");
    const int point = block.bytes[2 + i / 8] | block.code(66, 2, 1, i / 8) << 8;
    return scaleOf(block, block.code(74, 4, 1, i / 16), 0.25F) * grid[8 * point + i % 8] *
           signAt(block.bytes[34 + i / 8], i);
}

float iq3Xxs(const Block& block, int i) {
    static const std::vector<float> grid = gridNamed("[IQ3_XXS]");
    const std::uint32_t signsAndScale = block.word(66 + i / 32 * 4, 4);
    return scaleOf(block, signsAndScale >> 28U, 0.5F) * grid[4 * block.bytes[2 + i / 4] + i % 4] *
           evenSignAt(signsAndScale >> (7 * (i / 8 % 4)) & 127U, i);
}

float iq3S(const Block& block, int i) {
    static const std::vector<float> grid = gridNamed("[IQ3_S]");
    const int point = block.bytes[2 + i / 4] | block.code(66, 1, 1, i / 4) << 8;
    return scaleOf(block, block.code(106, 4, 1, i / 32), 2) * grid[4 * point + i % 4] *
           signAt(block.bytes[74 + i / 8], i);
}

float iq1S(const Block& block, int i) {
    const std::uint32_t high = block.word(34 + i / 32 * 2, 2);
    const std::uint32_t point = block.bytes[2 + i / 8] | (high >> (3 * (i / 8 % 4)) & 7U) << 8U;
    return scaleOf(block, high >> 12U & 7U, 2) * ternaryAt(point, i, (high & 0x8000U) != 0);
}

float iq1M(const Block& block, int i) {
    // The block's scale is spread over the highest bits of the four words of smaller scales.
    std::uint32_t scaleBits = 0;
    for (int word = 0; word < 4; ++word) {
        scaleBits |= block.word(48 + 2 * word, 2) >> 12U << (4 * word);
    }
    const std::uint32_t smaller = block.word(48 + i / 64 * 2, 2) >> (3 * (i / 16 % 4)) & 7U;
    const auto high = static_cast<std::uint32_t>(block.code(32, 4, 1, i / 8));
    return halfToFloat(static_cast<std::uint16_t>(scaleBits)) * static_cast<float>(2 * smaller + 1) *
           ternaryAt(block.bytes[i / 8] | (high & 7U) << 8U, i, (high & 8U) != 0);
}

}  // namespace netloupe::gguf
