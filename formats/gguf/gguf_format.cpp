#include <fmt/format.h>
#include <re2/re2.h>

#include "core/model/side_file_error.h"
#include "formats/architecture/language_model.h"
#include "formats/format.h"
#include "formats/gguf/file_reader.h"
#include "formats/weights/weight_files.h"

namespace netloupe::gguf {
namespace {

/// NAME-00002-of-00005.gguf.
struct PartName {
    std::string stem;
    int number = 0;
    int count = 0;
    std::string extension;

    std::string ofPart(int part) const { return fmt::format("{}-{:05}-of-{:05}{}", stem, part, count, extension); }
};

std::optional<PartName> partNameOf(const Probe& probe) {
    PartName name;
    const bool fits = RE2::FullMatch(probe.file().source()->name(), R"((.*)-(\d{5})-of-(\d{5})(\.\w+))", &name.stem,
                                     &name.number, &name.count, &name.extension);
    return fits ? std::optional(name) : std::nullopt;
}

std::vector<std::string> partsOf(const Probe& probe, const Progress& /*progress*/) {
    const std::optional<PartName> name = partNameOf(probe);
    if (!name || name->number != 1) {
        return {};
    }
    std::vector<std::string> parts;
    try {
        for (int number = 2; number <= name->count; ++number) {
            const SourcePtr part = probe.file().source()->openSideFile(name->ofPart(number));
            parts.push_back(part->name());
        }
    } catch (const SideFileError&) {
        // A name can claim thousands of parts, so the list ends at the first that is missing.
    }
    return parts;
}

Match match(const Probe& probe) {
    return probe.head(4) == "GGUF" ? Match::Signature : Match::None;
}

/// Any part of a split file stands for the whole, whose metadata is in the first.
Model readAllParts(const Probe& probe, const Progress& progress) {
    const ByteRange& file = probe.file();
    Model own = readOneFile(file, progress);
    const std::int64_t parts = integerAttribute(own.metadata, "split.count", 1);
    if (parts <= 1) {
        return own;
    }
    checkShardCount(parts);
    const std::optional<PartName> name = partNameOf(probe);
    if (!name || name->count != parts) {
        own.warnings.push_back({"missing-data-file",
                                fmt::format("this is one of {} parts; the others are found only under their names "
                                            "NAME-00001-of-{:05}.gguf and so on",
                                            parts, parts),
                                {}});
        return own;
    }
    Model whole{.formatVersion = fmt::format("{}, in {} parts", own.formatVersion, parts),
                .metadata = std::move(own.metadata)};
    whole.graphs.resize(1);
    for (int number = 1; number <= parts; ++number) {
        std::optional<Model> part = addPart(whole, *file.source(), name->ofPart(number), readOneFile, progress);
        if (part && number == 1) {
            whole.metadata = std::move(part->metadata);
        }
    }
    return whole;
}

Model read(const Probe& probe, const Progress& progress) {
    Model model = readAllParts(probe, progress);
    architecture::explainGguf(model);
    return model;
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .partsOf = partsOf};
}

}  // namespace netloupe::gguf
