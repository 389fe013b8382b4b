#include "formats/model_files.h"

#include <algorithm>
#include <set>

#include "core/model/file_source.h"
#include "core/text/plain_text.h"
#include "formats/claim.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

bool hasModelExtension(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return std::ranges::any_of(allFormats(), [&](const Format& format) {
        return std::ranges::count(split(format.extensions, ' '), extension) > 0;
    });
}

std::optional<Probe> probeFile(const std::string& path, const Progress& progress) {
    progress.throwIfCancelled();
    try {
        return Probe(ByteRange(openFile(path)), progress);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<ModelFile> modelFileAt(const std::filesystem::path& path, const Progress& progress) {
    const std::optional<Probe> probe = hasModelExtension(path) ? probeFile(path, progress) : std::nullopt;
    const Claim claim = probe ? surestClaim(*probe) : Claim();
    if (claim.format == nullptr) {
        return std::nullopt;
    }
    return ModelFile{path, claim.isBareData, filesNamedBy(claim.format->partsOf, *probe, path, progress)};
}

std::vector<std::string> weightFilesOf(const ModelFile& model, const Progress& progress) {
    const std::optional<Probe> probe = probeFile(model.path, progress);
    const Claim claim = probe ? surestClaim(*probe) : Claim();
    if (claim.format == nullptr) {
        return {};
    }
    return filesNamedBy(claim.format->weightFilesOf, *probe, model.path, progress);
}

void dropParts(std::vector<ModelFile>& files) {
    std::set<std::string> parts;
    for (const ModelFile& file : files) {
        parts.insert(file.parts.begin(), file.parts.end());
    }
    std::erase_if(files,
                  [&](const ModelFile& file) { return file.parts.empty() && parts.contains(normalPath(file.path)); });
}

std::string normalPath(const std::filesystem::path& path) {
    return path.lexically_normal();
}

}  // namespace netloupe
