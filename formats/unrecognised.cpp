#include "formats/unrecognised.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/text/display_text.h"
#include "core/text/encodings.h"
#include "core/text/plain_text.h"
#include "formats/containers/lfs_pointer.h"
#include "formats/foreign_formats.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

std::optional<std::string> modelNameForWeights(const std::string& name) {
    for (const Format& format : allFormats()) {
        for (const WeightFileEnding& ending : format.weightFileEndings) {
            // So many files end in .bin that the name tells nothing.
            if (name.ends_with(ending.weights) && ending.weights != ".bin") {
                return name.substr(0, name.size() - ending.weights.size()) + std::string(ending.model);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> whyUnreadable(const ByteRange& file) {
    if (std::optional<std::string> pointer = describeLfsPointer(file)) {
        return "this is " + *pointer;
    }
    if (std::optional<std::string> refusal = whyUnreadableAsText(file.head(64))) {
        return refusal;
    }
    static const RE2 webPage(R"((?is)^(\xef\xbb\xbf)?(\s|<!--.*?-->|<\?xml[^>]*>)*<(!doctype\s+html|html|head)\b)",
                             RE2::Latin1);
    if (RE2::PartialMatch(file.head(4096), webPage)) {
        return "this is a saved web page, not a model; download the file again by the page's download or raw link";
    }
    const std::optional<std::string_view> what = foreignFormatOf(file);
    return what ? std::optional(notSupported(*what)) : std::nullopt;
}

FormatError describeUnrecognised(const ByteRange& file) {
    const std::string& name = file.source()->name();
    if (const std::optional<std::string> model = modelNameForWeights(name)) {
        return FormatError(fmt::format(
            "this seems to hold only the weights of a model; open '{}', and keep both in one folder", *model));
    }

    if (file.size() >= 64 && file.head(1U << 16U).find_first_not_of('\0') == std::string::npos) {
        return {0, "it starts with nothing but zeros, as an unfinished download does; download it again"};
    }
    std::string names;
    for (const Format& format : allFormats()) {
        names += fmt::format("{}{}", names.empty() ? "" : ", ", format.name);
    }
    const std::string head = file.head(32);
    const bool isText = looksLikeText(head) && utf8Of(charactersOf(head)) == head;
    std::string start = isText ? " the text '" + head + "'" : "";
    for (const char byte : isText ? "" : head.substr(0, 8)) {
        start += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
    }
    return {0, fmt::format("not a model in a format that Netloupe reads ({}); it starts with{}", names, start)};
}

}  // namespace netloupe
