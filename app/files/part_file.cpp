#include "app/files/part_file.h"

#include <algorithm>
#include <filesystem>

#include "app/files/atomic_file.h"
#include "app/files/overwrite_guard.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

void copyRanges(const std::vector<ByteRange>& ranges, std::ostream& out, const Progress& progress) {
    constexpr std::uint64_t chunk = 1 << 20;
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        for (std::uint64_t done = 0; done < ranges[index].size(); done += chunk) {
            progress.report(static_cast<double>(index) / static_cast<double>(ranges.size()));
            const std::string bytes = ranges[index].from(done).head(chunk);
            out.write(bytes.data(), std::ssize(bytes));
        }
    }
}

}  // namespace

std::vector<std::string> savePart(const Findings& findings, const Part& part, const std::string& path,
                                  const Progress& progress) {
    const std::string sidePath = path + ".data";
    const Extraction& extraction = extractionFor(*findings.model);
    const Extract extract = extraction.extract(*findings.model, *findings.shapes, part,
                                               std::filesystem::path(sidePath).filename().string(), progress);
    refuseToOverwrite(*findings.model, path);
    if (!extract.sideData.empty()) {
        refuseToOverwrite(*findings.model, sidePath);
    }
    writeAtomically(path, [&](std::ostream& out) {
        out.write(extract.bytes.data(), std::ssize(extract.bytes));
        // The old side file must stay if the model that names the new one cannot be written.
        if (!extract.sideData.empty() && out.flush()) {
            writeAtomically(sidePath, [&](std::ostream& side) { copyRanges(extract.sideData, side, progress); });
        }
    });
    return extract.warnings;
}

}  // namespace netloupe
