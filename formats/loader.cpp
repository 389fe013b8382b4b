#include "formats/loader.h"

#include <algorithm>
#include <new>

#include <fmt/core.h>

#include "core/model/file_source.h"
#include "core/model/linking.h"
#include "core/text/display_text.h"
#include "formats/detection.h"
#include "formats/model_finder.h"
#include "formats/unrecognised.h"

namespace netloupe {
namespace {

template <class Open>
LoadResult load(const std::string& shownName, const std::string& path, Open open, const LoadOptions& options) {
    const Format* format = nullptr;
    try {
        const ByteRange file(open());
        if (file.empty()) {
            throw FormatError(0, "the file is empty; download or copy it again");
        }
        const Detection found =
            options.format != nullptr ? Detection{file, options.format} : detect(file, options.progress);
        format = found.format;
        Model model = format->read(found.file, options.progress);
        model.path = path;
        model.sideFiles = file.source()->sideFilePaths();
        model.fileName = file.source()->name();
        model.fileSize = file.size();
        model.file = found.file;
        if (found.file.source() != file.source()) {
            model.properties.insert(model.properties.begin(), {"in the archive", {found.file.source()->name()}});
        }
        model.warnings.insert(model.warnings.end(), found.warnings.begin(), found.warnings.end());
        model.format = format->id;
        model.formatName = model.formatName.empty() ? format->name : model.formatName;
        linkModel(model);
        return std::make_shared<const Model>(std::move(model));
    } catch (const FormatError& error) {
        const std::string prefix = format != nullptr ? fmt::format("cannot be read as {}: ", format->name) : "";
        return tl::unexpected(LoadError{shownName, prefix + error.what(), error.offset()});
    } catch (const Error& error) {
        return tl::unexpected(LoadError{shownName, error.what(), std::nullopt});
    } catch (const std::bad_alloc&) {
        return tl::unexpected(LoadError{shownName, "there is not enough memory to read it", std::nullopt});
    }
}

}  // namespace

std::string LoadError::explanation() const {
    return printable(offset ? fmt::format("{} (at byte offset {})", cause, *offset) : cause);
}

std::string LoadError::message() const {
    return printable(file) + ": " + explanation();
}

LoadResult loadModel(const std::string& path, const LoadOptions& options) {
    const auto open = [&] {
        if (std::error_code error; std::filesystem::is_directory(path, error)) {
            std::vector<std::string> names = modelsIn(path, options.progress);
            std::ranges::for_each(names, [](std::string& name) { name = std::filesystem::path(name).filename(); });
            throw describeFolder(path, names);
        }
        return openFile(path);
    };
    return load(path, path, open, options);
}

LoadResult loadModel(const SourcePtr& source, const LoadOptions& options) {
    const auto open = [&] { return source; };
    return load(source->name(), {}, open, options);
}

}  // namespace netloupe
