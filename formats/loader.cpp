#include "formats/loader.h"

#include <filesystem>

#include <fmt/format.h>

#include "core/model/file_source.h"
#include "core/model/linking.h"
#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/text/display_text.h"
#include "core/text/encodings.h"
#include "formats/archive_search.h"
#include "formats/claim.h"
#include "formats/containers/folder.h"
#include "formats/containers/packed_files.h"
#include "formats/folder_search.h"
#include "formats/unrecognised.h"

namespace netloupe {
namespace {

Model readAs(const Format& format, const Probe& probe, const Progress& progress) {
    try {
        Model model = format.read(probe, progress);
        model.file = probe.file();
        model.format = format.id;
        if (model.formatName.empty()) {
            model.formatName = format.name;
        }
        linkModel(model);
        return model;
    } catch (const FormatError& error) {
        const std::string message = fmt::format("cannot be read as {}: {}", format.name, error.what());
        throw error.offset() ? FormatError(*error.offset(), message) : FormatError(message);
    }
}

Model readFromArchive(const ByteRange& archive, const Progress& progress) {
    const ArchivedModel found = findModelInArchive(archive, progress);
    Model model = readAs(*found.format, Probe(found.file, progress), progress);
    model.properties.insert(model.properties.begin(), {"in the archive", {found.file.source()->name()}});
    if (found.warning) {
        model.warnings.push_back(*found.warning);
    }
    return model;
}

Model readContent(const ByteRange& file, const LoadOptions& options) {
    if (file.empty()) {
        throw FormatError(0, "the file is empty; download or copy it again");
    }
    const Probe probe(file, options.progress);
    if (const std::optional<std::string> refusal = whyUnreadableAsText(probe.head())) {
        throw Error(*refusal);
    }
    if (const Format* format = options.format != nullptr ? options.format : surestClaim(probe).format) {
        return readAs(*format, probe, options.progress);
    }
    if (const std::optional<std::string> refusal = whyUnreadable(file)) {
        throw Error(*refusal);
    }
    if (!isPacked(file)) {
        throw describeUnrecognised(file);
    }
    return readFromArchive(file, options.progress);
}

Model readFile(const SourcePtr& source, const LoadOptions& options) {
    Model model = readContent(ByteRange(source), options);
    model.sideFiles = source->sideFilePaths();
    model.fileName = source->name();
    model.fileSize = source->size();
    return model;
}

Model readFolder(const std::filesystem::path& path, const LoadOptions& options) {
    const auto folder = std::make_shared<Folder>(path);
    const Probe probe(folder);
    const Format* format = options.format != nullptr ? options.format : surestClaim(probe).format;
    if (format == nullptr || !format->takesFolders) {
        throw Error("this folder is no model in that format");
    }
    Model model = readAs(*format, probe, options.progress);
    model.sideFiles = folder->openedFiles().paths();
    model.fileName = platform::absolutePath(path / "").lexically_normal().parent_path().filename().string();
    model.fileSize = folder->openedFiles().totalSize();
    return model;
}

template <class Read>
LoadResult catchFailures(const std::string& shownName, Read read) {
    try {
        return read();
    } catch (const FormatError& error) {
        return tl::unexpected(LoadError{shownName, error.what(), error.offset()});
    } catch (const Error& error) {
        return tl::unexpected(LoadError{shownName, error.what(), std::nullopt});
    } catch (const std::bad_alloc&) {
        return tl::unexpected(LoadError{shownName, "there is not enough memory to read it", std::nullopt});
    }
}

LoadResult loadExactly(const std::string& path, const LoadOptions& options) {
    return catchFailures(path, [&] {
        Model model = platform::isFolder(path) ? readFolder(path, options) : readFile(openFile(path), options);
        model.path = path;
        return std::make_shared<const Model>(std::move(model));
    });
}

/// For a file of weights whose name leads to its model. Nothing unless that opens.
std::optional<LoadResult> loadOtherOfPair(const std::string& path, const LoadOptions& options) {
    for (const Format& format : allFormats()) {
        for (const WeightFileEnding& ending : format.weightFileEndings) {
            if (ending.opensModel && path.ends_with(ending.weights)) {
                const LoadResult other =
                    loadExactly(path.substr(0, path.size() - ending.weights.size()).append(ending.model), options);
                if (other && (*other)->format == format.id) {
                    return other;
                }
            }
        }
    }
    return std::nullopt;
}

LoadResult loadSoleModelIn(const std::string& folder, const LoadOptions& options) {
    const FolderContent content = searchFolder(folder, options.progress, options.format);
    if (const std::optional<std::string> model = content.soleModel()) {
        return loadExactly(*model, options);
    }
    return tl::unexpected(LoadError{folder, describeFolder(folder, content), std::nullopt, content.models});
}

}  // namespace

std::string LoadError::explanation() const {
    return printable(offset ? fmt::format("{} (at byte offset {})", cause, *offset) : cause);
}

std::string LoadError::message() const {
    return printable(file) + ": " + explanation();
}

LoadResult loadModel(const std::string& path, const LoadOptions& options) {
    if (!platform::isFolder(path)) {
        LoadResult result = loadExactly(path, options);
        // Such as the weights within a package, which are no model alone.
        const bool mayBePart = !result && options.format == nullptr && platform::isRegularFile(path) &&
                               !platform::startsInDeletedFolder(path);
        const auto folder = mayBePart ? modelFolderAround(platform::absolutePath(path)) : std::nullopt;
        if (folder) {
            return loadExactly(platform::textOf(*folder), options);
        }
        return mayBePart ? loadOtherOfPair(path, options).value_or(result) : result;
    }
    return catchFailures(path, [&] {
        requireWorkingFolder(path);
        return loadSoleModelIn(path, options);
    });
}

LoadResult loadModel(const SourcePtr& source, const LoadOptions& options) {
    return catchFailures(source->name(), [&] { return std::make_shared<const Model>(readFile(source, options)); });
}

}  // namespace netloupe
