#include "formats/claim.h"

#include <filesystem>

#include "core/platform/path_text.h"
#include "formats/containers/packed_files.h"
#include "formats/registry.h"
#include "formats/unrecognised.h"

namespace netloupe {
namespace {

Claim claimOf(const Format& format, const Probe& probe) {
    if (probe.isFolder() && !format.takesFolders) {
        return {};
    }
    try {
        const Match match = format.match(probe);
        const bool isTensorsOnly =
            match != Match::None && format.isTensorsOnly != nullptr && format.isTensorsOnly(probe);
        return {&format, match, isTensorsOnly};
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

Claim surestClaim(const Probe& probe) {
    Claim surest;
    for (const Format& format : allFormats()) {
        if (const Claim claim = claimOf(format, probe); claim.match > surest.match) {
            surest = claim;
        }
    }
    // Protobuf and FlatBuffers files look much alike, so a guess yields to anything known.
    const bool isGuess = surest.match == Match::Plausible && !probe.isFolder();
    return isGuess && (isPacked(probe.file()) || whyUnreadable(probe.file())) ? Claim() : surest;
}

std::vector<std::string> filesNamedBy(ListFiles list, const Probe& probe, const std::string& path,
                                      const Progress& progress) {
    if (list == nullptr) {
        return {};
    }
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    std::vector<std::string> paths;
    try {
        for (const std::string& name : list(probe, progress)) {
            paths.push_back(platform::normalText(folder / name));
        }
    } catch (const Error&) {
        // Opening the file will say what is wrong with it.
    }
    return paths;
}

}  // namespace netloupe
