#include "formats/loader.h"

#include <new>

#include <fmt/core.h>

#include "core/model/file_source.h"
#include "core/model/linking.h"
#include "core/text/display_text.h"
#include "formats/registry.h"
#include "formats/unrecognised.h"

namespace netloupe {
namespace {

const Format& detectFormat(const ByteRange& file) {
    const Format* best = nullptr;
    Match surest = Match::None;
    for (const Format& format : allFormats()) {
        try {
            if (const Match match = format.match(file); match > surest) {
                surest = match;
                best = &format;
            }
        } catch (const FormatError&) {
            // Bytes that make no sense as this format are simply not this format.
        }
    }
    if (best == nullptr) {
        throw describeUnrecognised(file);
    }
    return *best;
}

template <class Open>
LoadResult load(const std::string& shownName, Open open, const LoadOptions& options) {
    const Format* format = nullptr;
    try {
        const ByteRange file(open());
        if (file.empty()) {
            throw FormatError(0, "the file is empty");
        }
        format = options.format != nullptr ? options.format : &detectFormat(file);
        Model model = format->read(file, options.watch);
        model.fileName = file.source()->name();
        model.fileSize = file.size();
        model.file = file;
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
    const auto open = [&] { return openFile(path); };
    return load(path, open, options);
}

LoadResult loadModel(const SourcePtr& source, const LoadOptions& options) {
    const auto open = [&] { return source; };
    return load(source->name(), open, options);
}

bool isRecognised(const std::string& path) {
    try {
        detectFormat(ByteRange(openFile(path)));
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace netloupe
