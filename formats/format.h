#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/abilities.h"
#include "formats/containers/probe.h"

namespace netloupe {

/// How sure a format is that a file is its own. The surest reads it.
enum class Match : std::uint8_t { None, Plausible, Structure, Signature };

/// What a format's files of weights are usually called: NAME + `weights` belongs to NAME + `model`.
struct WeightFileEnding {
    std::string_view weights;
    std::string_view model;
    /// The two are a pair, and either opens the model. Otherwise the weights only say which file to open.
    bool opensModel = false;
};

/// Paths from the file's own folder, found without reading the model.
using ListFiles = std::vector<std::string> (*)(const Probe& probe, const Progress& progress);

/// A reader keeps no state. Its functions may throw Error. All but the first two may be left out.
struct FormatReader {
    Match (*match)(const Probe& probe);
    Model (*read)(const Probe& probe, const Progress& progress);
    /// Otherwise it is only given files.
    bool takesFolders = false;

    /// Whether a file at that path within such a folder is a part of the model, so that dropping it opens the folder.
    bool (*ownsFile)(std::string_view path) = nullptr;
    /// Whether the file is mere numbers, such as the test inputs that come with a model.
    bool (*isTensorsOnly)(const Probe& probe) = nullptr;
    /// The files that open along with this one, although each could be opened alone.
    ListFiles partsOf = nullptr;
    /// The files of raw weights that this one names.
    ListFiles weightFilesOf = nullptr;
    std::span<const WeightFileEnding> weightFileEndings = {};

    /// The address of the format's own description of an operator.
    std::string (*referenceFor)(const OperatorInfo& info) = nullptr;

    const Extraction* extraction = nullptr;
    const TensorWriter* tensorWriter = nullptr;
};

/// A reader, with what its call of netloupe_format declares.
struct Format : FormatReader {
    std::string_view id;
    std::string_view name;
    /// Separated by spaces. They only choose which files to look at: content decides the format.
    std::string_view extensions;
};

}  // namespace netloupe
