#include "formats/ncnn/param_file.h"

#include <bit>
#include <utility>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/model/limits.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/binary/paged_bytes.h"
#include "formats/ncnn/parameters.h"
#include "formats/text/settings.h"

namespace netloupe::ncnn {
namespace {

// A key of that much below zero, less a parameter's number, marks a list or a text.
constexpr std::int64_t listKey = -23300;
constexpr std::int64_t textKey = -23400;

/// The older form of a list starts with its length.
std::pair<std::int64_t, AttributeValue> numberedSetting(std::int64_t key, std::string_view text) {
    if (key > listKey) {
        return {key, settingFromText(text.starts_with('"') ? text.substr(1, text.size() - 2) : text)};
    }
    const std::size_t comma = text.find(',');
    return {listKey - key,
            settingFromText("(" + std::string(comma != std::string_view::npos ? text.substr(comma + 1) : "") + ")")};
}

LayerRecord layerInLine(std::span<const std::string_view> words, std::size_t line) {
    const std::size_t inputs =
        words.size() >= 4 ? parseNumber<std::uint32_t>(words[2]).value_or(UINT32_MAX) : UINT32_MAX;
    const std::size_t outputs =
        words.size() >= 4 ? parseNumber<std::uint32_t>(words[3]).value_or(UINT32_MAX) : UINT32_MAX;
    if (4 + inputs + outputs > words.size()) {
        throw FormatError(fmt::format("line {} is no layer with its inputs and outputs", line));
    }
    LayerRecord layer{std::string(words[0]), std::string(words[1])};
    layer.inputs.assign(&words[0] + 4, &words[0] + 4 + inputs);
    layer.outputs.assign(&words[0] + 4 + inputs, &words[0] + 4 + inputs + outputs);
    NumberedParameters numbered;
    Attributes worded;
    for (const std::string_view word : words.subspan(4 + inputs + outputs)) {
        const std::string_view key = word.substr(0, word.find('='));
        const std::string_view text = word.substr(std::min(key.size() + 1, word.size()));
        if (const std::optional<std::int32_t> number = parseNumber<std::int32_t>(key)) {
            auto [own, value] = numberedSetting(*number, text);
            numbered[own] = std::move(value);
        } else {
            worded.push_back({std::string(key), {std::string(text)}});
        }
    }
    layer.parameters = namedParameters(layer.type, std::move(numbered));
    std::ranges::move(worded, std::back_inserter(layer.parameters));
    layer.isKnown = isKnownLayer(layer.type);
    return layer;
}

class BinaryParams {
public:
    explicit BinaryParams(const ByteRange& file) : bytes_(file) {}

    std::int32_t next() { return bytes_.scalar<std::int32_t>(std::exchange(at_, at_ + 4), "a layer"); }

    LayerRecord layer() {
        const std::int32_t number = next();
        LayerRecord layer{std::string(layerNumbered(number))};
        layer.isKnown = !layer.type.empty();
        layer.type = layer.isKnown ? layer.type : "layer " + std::to_string(number);
        const std::int32_t inputs = next();
        const std::int32_t outputs = next();
        while (std::ssize(layer.inputs) < inputs) {
            layer.inputs.push_back(std::to_string(next()));
        }
        while (std::ssize(layer.outputs) < outputs) {
            layer.outputs.push_back(std::to_string(next()));
        }
        constexpr std::int32_t endKey = -233;
        NumberedParameters numbered;
        for (std::int64_t key = next(); key != endKey; key = next()) {
            const std::int64_t own = key > listKey ? key : (key > textKey ? listKey : textKey) - key;
            numbered[own] = value(key, holdsReals(layer.type, own));
        }
        layer.parameters = namedParameters(layer.type, std::move(numbered));
        return layer;
    }

private:
    AttributeValue value(std::int64_t key, bool isReal) {
        const std::int32_t first = next();
        if (key > listKey) {
            return isReal ? AttributeValue{std::bit_cast<float>(first)} : AttributeValue{std::int64_t{first}};
        }
        if (key <= textKey) {
            const auto length = static_cast<std::uint32_t>(first);
            return {bytes_.text(std::exchange(at_, at_ + (length + 3ULL) / 4 * 4), length, "a text")};
        }
        std::vector<std::int64_t> integers;
        std::vector<float> reals;
        while (std::ssize(integers) < first) {
            integers.push_back(next());
            reals.push_back(std::bit_cast<float>(static_cast<std::int32_t>(integers.back())));
        }
        return isReal ? AttributeValue{std::move(reals)} : AttributeValue{std::move(integers)};
    }

    PagedBytes bytes_;
    std::uint64_t at_ = 4;
};

}  // namespace

std::vector<LayerRecord> readTextLayers(const ByteRange& file) {
    const std::string text = textOfFile(file);
    std::vector<LayerRecord> layers;
    // The magic number, and the counts of layers and blobs.
    std::vector<std::string_view> header;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> words = wordsOf(line);
        ++number;
        if (words.empty() || words[0].starts_with('#')) {
            continue;
        }
        if (header.size() < 3) {
            header.insert(header.end(), words.begin(), words.end());
        } else {
            checkNodeCount(layers.size());
            layers.push_back(layerInLine(words, number));
        }
    }
    if (header.size() != 3 || header[0] != textMagic ||
        parseNumber<std::size_t>(header[1]).value_or(SIZE_MAX) > layers.size()) {
        throw FormatError(file.size(), "it ends after " + counted(layers.size(), "layer") +
                                           ", which is fewer than its second line says");
    }
    return layers;
}

std::vector<LayerRecord> readBinaryLayers(const ByteRange& file) {
    BinaryParams params(file);
    const auto count = static_cast<std::uint32_t>(params.next());
    checkNodeCount(count);
    params.next();
    std::vector<LayerRecord> layers;
    while (layers.size() < count) {
        layers.push_back(params.layer());
    }
    return layers;
}

}  // namespace netloupe::ncnn
