#include "formats/detection.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text/display_text.h"
#include "formats/containers/packed_files.h"
#include "formats/registry.h"
#include "formats/unrecognised.h"
#include "formats/weights/weight_files.h"

namespace netloupe {
namespace {

struct Claim {
    const Format* format = nullptr;
    Match match = Match::None;
};

Claim surestClaim(const ByteRange& file) {
    Claim surest;
    for (const Format& format : allFormats()) {
        try {
            if (const Match match = format.match(file); match > surest.match) {
                surest = {&format, match};
            }
        } catch (const FormatError&) {
            // Bytes that make no sense as this format are simply not this format.
        }
    }
    // Protobuf and FlatBuffers files look much alike, so a guess yields to anything known.
    return surest.match == Match::Plausible && (isPacked(file) || knownRefusalOf(file)) ? Claim() : surest;
}

/// The surest model in the archive: among equals, an index of shards or else the largest.
Detection modelInArchive(const ByteRange& archive, const Progress& progress) {
    struct Merit {
        bool isSure = false;
        bool isIndex = false;
        std::uint64_t size = 0;
        auto operator<=>(const Merit&) const = default;
    };
    struct Candidate {
        Merit merit;
        Detection detection;
    };
    std::vector<Candidate> candidates;
    std::vector<std::string> names;
    std::optional<std::string> refusal;
    for (const SourcePtr& member : unpack(archive, progress)) {
        progress.throwIfCancelled();
        const ByteRange file(member);
        names.push_back(member->name());
        if (const Claim claim = file.empty() ? Claim() : surestClaim(file); claim.format != nullptr) {
            // Archives of models often bring test data along, as arrays.
            const bool isSure = claim.match > Match::Plausible && claim.format->id != "numpy";
            candidates.push_back({{isSure, !shardExtensionIn(file).empty(), file.size()}, {file, claim.format}});
        } else if (const auto known = refusal || names.size() > 100 ? std::nullopt : knownRefusalOf(file)) {
            refusal = fmt::format("'{}' in the archive: {}", shortened(member->name(), 80), *known);
        }
    }
    if (candidates.empty()) {
        throw Error(refusal.value_or(
            names.empty() ? "the archive is empty"
                          : "the archive holds no model in a format that Netloupe reads, only " + listedNames(names)));
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::merit);
    Detection chosen = candidates[0].detection;
    names.clear();
    for (const Candidate& other : std::span(candidates).subspan(1)) {
        if (other.merit.isSure == candidates[0].merit.isSure && !candidates[0].merit.isIndex) {
            names.push_back(other.detection.file.source()->name());
        }
    }
    if (!names.empty()) {
        chosen.warnings.push_back({"more-models",
                                   fmt::format("'{}' is shown; unpack the archive to see {}",
                                               shortened(chosen.file.source()->name(), 80), listedNames(names)),
                                   {}});
    }
    return chosen;
}

}  // namespace

const Format* formatOf(const ByteRange& file) {
    return surestClaim(file).format;
}

Detection detect(const ByteRange& file, const Progress& progress) {
    if (const Format* format = formatOf(file)) {
        return {file, format};
    }
    if (const std::optional<std::string> refusal = knownRefusalOf(file)) {
        throw Error(*refusal);
    }
    if (!isPacked(file)) {
        throw describeUnrecognised(file);
    }
    return modelInArchive(file, progress);
}

}  // namespace netloupe
