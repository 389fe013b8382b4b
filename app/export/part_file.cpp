#include "app/export/part_file.h"

#include <QFileInfo>
#include <algorithm>

#include <fmt/format.h>

#include "app/export/atomic_file.h"
#include "app/export/overwrite_guard.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

void copyRanges(const std::vector<ByteRange>& ranges, QIODevice& out, const Progress& progress) {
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

std::vector<std::string> savePart(const Findings& findings, const Part& part, const QString& path,
                                  const Progress& progress) {
    const QString sidePath = path + ".data";
    const Extraction& extraction = extractionFor(*findings.model);
    const Extract extract = extraction.extract(*findings.model, *findings.shapes, part,
                                               QFileInfo(sidePath).fileName().toStdString(), progress);
    refuseToOverwrite(*findings.model, path);
    if (!extract.sideData.empty()) {
        refuseToOverwrite(*findings.model, sidePath);
    }
    writeAtomically(path, [&](QIODevice& out) {
        out.write(extract.bytes.data(), std::ssize(extract.bytes));
        if (!extract.sideData.empty()) {
            writeAtomically(sidePath, [&](QIODevice& side) { copyRanges(extract.sideData, side, progress); });
        }
    });
    return extract.warnings;
}

std::string describePart(const Findings& findings, const Part& part, std::size_t mostOfEach) {
    const Graph& graph = (*findings.model)[part.graph];
    std::string text = counted(part.nodes.size(), "node") + '\n';
    for (const auto& [label, values] : {std::pair("input ", &part.inputs), {"output", &part.outputs}}) {
        for (const ValueId value : std::span(*values).first(std::min(values->size(), mostOfEach))) {
            text += fmt::format("  {}  {}  {}\n", label, shortened(valueTitle(graph, value), 200),
                                printable(typeText(findings.shapes->typeOf(graph[value]))));
        }
        text += values->size() > mostOfEach ? fmt::format("  and {} more\n", values->size() - mostOfEach) : "";
    }
    return text;
}

}  // namespace netloupe
