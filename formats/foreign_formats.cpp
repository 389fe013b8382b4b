#include "formats/foreign_formats.h"

#include <array>
#include <deque>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/text/plain_text.h"

namespace netloupe {
namespace {

struct Clue {
    std::string_view what;
    std::string_view pattern;
};

/// Patterns for the first bytes. V stands for a varint, and _ for blank lines and comments.
constexpr auto contentClues = std::to_array<Clue>({
    {"a MindSpore MindIR model", R"(\x0a.[\d.]+\x12\x09MindSpore)"},
    {"an ncnn model", R"(7767517\s|\xdd\x85\x76\x00)"},
    {"an OpenVINO model", R"(\s*(<\?xml[^>]*>\s*)?<net\s)"},
    {"a Darknet model", R"(_\[net(work)?\])"},
    {"a Caffe model", R"((_(name|input\w*|force\w+|state)\s*(:[^\n{]*|:?\s*\{[^}]*\}))*_layers?\s*:?\s*\{)"},
    {"a Caffe model", R"((\x0a[\x00-\x7f][ -~]*)?\xa2\x06V\x0a[\x01-\x7f][ -~]+\x12[\x01-\x7f][A-Z])"},
    {"a PaddlePaddle model", R"(\x0aV\x08\x00\x10\xff\xff|\{"base\x5fcode":\s*\{"magic":\s*"pir")"},

    {"a PyTorch Mobile model in its FlatBuffers form", R"(....PTMF)"},
    {"an RKNN model", R"(RKNN)"},
    {"a GGML file from before GGUF", R"(lmgg|fmgg|tjgg)"},
});

constexpr auto nameClues = std::to_array<Clue>({
    {"a Caffe model", R"(.*\.caffemodel)"},
    {"the weights of a Darknet model", R"(.*\.weights)"},
    {"the weights of a PaddlePaddle model", R"(.*\.pdi?params)"},
    {"a PaddlePaddle model", R"(.*\.pdmodel)"},
    {"a MindSpore MindIR model", R"(.*\.mindir)"},
});

class ClueMatcher {
public:
    ClueMatcher(std::span<const Clue> clues, RE2::Anchor anchor) : clues_(clues), anchor_(anchor) {
        RE2::Options options(RE2::Latin1);
        options.set_dot_nl(true);
        for (const Clue& clue : clues) {
            std::string pattern(clue.pattern);
            RE2::GlobalReplace(&pattern, "V", R"([\\x80-\\xff]{0,5}[\\x00-\\x7f])");
            RE2::GlobalReplace(&pattern, "_", R"((?:\\s|#[^\\n]*\\n)*)");
            patterns_.emplace_back(pattern, options);
        }
    }

    std::optional<std::string_view> firstThatFits(const std::string& subject) const {
        for (std::size_t index = 0; index < clues_.size(); ++index) {
            if (patterns_[index].Match(subject, 0, subject.size(), anchor_, nullptr, 0)) {
                return clues_[index].what;
            }
        }
        return std::nullopt;
    }

private:
    std::span<const Clue> clues_;
    RE2::Anchor anchor_;
    std::deque<RE2> patterns_;
};

}  // namespace

std::optional<std::string_view> foreignFormatOf(const ByteRange& file) {
    static const ClueMatcher matcher(contentClues, RE2::ANCHOR_START);
    return matcher.firstThatFits(file.head(1U << 14U));
}

std::optional<std::string_view> foreignFormatNamed(std::string_view name) {
    static const ClueMatcher matcher(nameClues, RE2::ANCHOR_BOTH);
    return matcher.firstThatFits(lowerCase(name));
}

std::string notSupported(std::string_view what) {
    return fmt::format("this appears to be {}, which is not supported", what);
}

}  // namespace netloupe
