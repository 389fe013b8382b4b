#include "formats/model_files.h"

#include <algorithm>
#include <set>

#include "core/model/file_source.h"
#include "core/platform/path_text.h"
#include "core/text/plain_text.h"
#include "formats/claim.h"
#include "formats/containers/lfs_pointer.h"
#include "formats/containers/packed_files.h"
#include "formats/registry.h"
#include "formats/unrecognised.h"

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

ModelRank rankOf(const Claim& claim) {
    if (claim.isTensorsOnly) {
        return ModelRank::TensorsOnly;
    }
    return claim.match > Match::Plausible ? ModelRank::Sure : ModelRank::Guessed;
}

/// Passing over it would open something else in its place, without a word.
std::optional<ModelFile> unclaimedModelAt(const std::string& path, const ByteRange& file) {
    try {
        if (describeLfsPointer(file)) {
            return ModelFile{.path = path, .rank = ModelRank::Sure};
        }
        if (isCompressed(file)) {
            // joblib compresses its files without changing their extension.
            return ModelFile{.path = path, .rank = ModelRank::Guessed};
        }
        if (file.empty() || whyUnreadable(file)) {
            return ModelFile{.path = path, .rank = ModelRank::Unreadable};
        }
    } catch (const Error&) {
        // It has changed since it was probed.
    }
    return std::nullopt;
}

}  // namespace

std::optional<ModelFile> modelFileAt(const std::filesystem::path& file, const Progress& progress) {
    const std::string path = platform::textOf(file);
    const std::optional<Probe> probe = hasModelExtension(path) ? probeFile(path, progress) : std::nullopt;
    if (!probe) {
        return std::nullopt;
    }
    const Claim claim = surestClaim(*probe);
    if (claim.format == nullptr) {
        return unclaimedModelAt(path, probe->file());
    }
    return ModelFile{path, claim.format, rankOf(claim), filesNamedBy(claim.format->partsOf, *probe, path, progress)};
}

std::vector<std::string> weightFilesOf(const ModelFile& model, const Progress& progress) {
    const std::optional<Probe> probe = probeFile(model.path, progress);
    if (!probe || model.format == nullptr) {
        return {};
    }
    return filesNamedBy(model.format->weightFilesOf, *probe, model.path, progress);
}

void dropParts(std::vector<ModelFile>& files) {
    std::set<std::string> parts;
    for (const ModelFile& file : files) {
        parts.insert(file.parts.begin(), file.parts.end());
    }
    std::erase_if(files, [&](const ModelFile& file) {
        return file.parts.empty() && parts.contains(platform::normalText(file.path));
    });
}

}  // namespace netloupe
