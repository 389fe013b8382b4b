#include <array>

#include <re2/re2.h>

#include "core/model/errors.h"
#include "core/text/plain_text.h"
#include "formats/darknet/network_reader.h"
#include "formats/format.h"

namespace netloupe::darknet {
namespace {

Match match(const Probe& probe) {
    static const RE2 start(R"(^(\s|[#;][^\n]*\n)*\[\s*net(work)?\s*\]\s*([#;][^\n]*)?\r?\n)", RE2::Latin1);
    const std::string head(withoutByteOrderMark(probe.head()));
    // Other programs' settings have such a section too.
    static const RE2 sizes(R"(\n\s*(channels|inputs)\s*=)", RE2::Latin1);
    return RE2::PartialMatch(head, start) && RE2::PartialMatch(head, sizes) ? Match::Structure : Match::None;
}

Model read(const Probe& probe, const Progress& /*progress*/) {
    const std::vector<Section> sections = readSections(probe.file());
    if (sections.size() < 2) {
        throw FormatError(probe.file().size(), "it ends without a layer");
    }
    Model model{.metadata = sections[0].options};
    WeightStream stream(weightsBeside(probe.file(), nameWithEnding(probe.file(), ".weights"), model.warnings));
    readNetwork(model, sections, stream);
    stream.finish(model.warnings);
    return model;
}

constexpr std::array weightFileEndings{WeightFileEnding{".weights", ".cfg", true}};

std::vector<std::string> weightFilesOf(const Probe& probe, const Progress& /*progress*/) {
    return {nameWithEnding(probe.file(), ".weights")};
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .weightFilesOf = weightFilesOf, .weightFileEndings = weightFileEndings};
}

}  // namespace netloupe::darknet
