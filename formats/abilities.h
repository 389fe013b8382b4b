#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

struct Part;
struct Shapes;
struct WeightEntry;

/// A kind of file that a format writes, as a dialog offers it.
struct WrittenFileType {
    std::string_view name;
    /// With its dot.
    std::string_view extension;

    /// "Name (*.extension)".
    std::string filter() const { return std::string(name) + " (*" + std::string(extension) + ")"; }
};

/// A model's file that is ready to be written.
struct Extract {
    std::string bytes;
    /// The content of its side file, in order. Empty if it needs none.
    std::vector<ByteRange> sideData;
    /// What will keep it from running.
    std::vector<std::string> warnings;
};

/// The ability to make a model of part of another.
struct Extraction {
    WrittenFileType fileType;
    /// Throws Error or Cancelled.
    Extract (*extract)(const Model& model, const Shapes& shapes, const Part& part, const std::string& sideFileName,
                       const Progress& progress);
};

/// Takes a file piece by piece.
using ByteSink = std::function<void(std::span<const std::byte>)>;

/// The ability to hold the tensors of any model. Both functions throw Error or Cancelled.
struct TensorWriter {
    WrittenFileType tensorFile;
    WrittenFileType archiveFile;
    void (*writeTensor)(const Tensor& tensor, const ByteSink& write, const Progress& progress);
    /// Writes those that have data, as they are stored. A repeated name gets a number.
    void (*writeArchive)(std::vector<WeightEntry> weights, const ByteSink& write, const Progress& progress);
};

bool canExtractFrom(const Model& model);
/// Throws Error unless parts can be extracted from the model.
const Extraction& extractionFor(const Model& model);
/// Joined by "or".
std::string namesOfExtractableFormats();

/// What tensors are saved with.
const TensorWriter& tensorWriter();

}  // namespace netloupe
