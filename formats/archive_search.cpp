#include "formats/archive_search.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/claim.h"
#include "formats/containers/packed_files.h"
#include "formats/unrecognised.h"

namespace netloupe {
namespace {

struct Candidate {
    std::string name;
    ByteRange file;
    const Format* format = nullptr;
    bool isSure = false;
    bool hasParts = false;

    auto rank() const { return std::tuple(isSure, hasParts, file.size()); }
};

std::vector<Candidate> candidatesIn(const Container& archive, const Progress& progress) {
    std::vector<Candidate> candidates;
    std::set<std::string> allParts;
    for (const std::string& name : archive.names()) {
        progress.throwIfCancelled();
        const Probe probe(archive.open(name), progress);
        const Claim claim = probe.file().empty() ? Claim() : surestClaim(probe);
        if (claim.format == nullptr) {
            continue;
        }
        const std::vector<std::string> parts = filesNamedBy(claim.format->partsOf, probe, name, progress);
        allParts.insert(parts.begin(), parts.end());
        const bool isSure = claim.match > Match::Plausible && !claim.isTensorsOnly;
        candidates.push_back({name, probe.file(), claim.format, isSure, !parts.empty()});
    }
    std::erase_if(candidates, [&](const Candidate& each) { return !each.hasParts && allParts.contains(each.name); });
    return candidates;
}

Error describeWithoutModel(const Container& archive) {
    constexpr std::size_t mostExamined = 100;
    std::vector<std::string> names;
    for (const std::string& name : archive.names()) {
        const ByteRange file = archive.open(name);
        names.push_back(file.source()->name());
        if (names.size() > mostExamined) {
            continue;
        }
        if (const std::optional<std::string> refusal = whyUnreadable(file)) {
            return Error(fmt::format("'{}' in the archive: {}", shortened(names.back(), 80), *refusal));
        }
    }
    return Error(names.empty()
                     ? "the archive is empty"
                     : "the archive holds no model in a format that Netloupe reads, only " + listedNames(names));
}

}  // namespace

ArchivedModel findModelInArchive(const ByteRange& archive, const Progress& progress) {
    const ContainerPtr files = unpack(archive, progress);
    std::vector<Candidate> candidates = candidatesIn(*files, progress);
    if (candidates.empty()) {
        throw describeWithoutModel(*files);
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::rank);
    const Candidate& best = candidates.front();
    std::vector<std::string> others;
    for (const Candidate& other : std::span(candidates).subspan(1)) {
        if (other.isSure == best.isSure) {
            others.push_back(other.file.source()->name());
        }
    }
    ArchivedModel found{best.file, best.format, {}};
    if (!others.empty()) {
        const std::string shown = shortened(best.file.source()->name(), 80);
        found.warning = {
            "more-models", fmt::format("'{}' is shown; unpack the archive to see {}", shown, listedNames(others)), {}};
    }
    return found;
}

}  // namespace netloupe
