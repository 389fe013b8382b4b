#pragma once

#include <map>
#include <memory>

#include "core/model/model.h"
#include "core/tensor/named_tensor.h"
#include "core/tensor/statistics.h"
#include "core/text/display_text.h"

namespace netloupe {

/// The arrays of a file or folder that a runtime's user has saved.
struct SavedArrays {
    std::vector<NamedTensor> arrays;
    /// What could not be read, for people.
    std::vector<std::string> problems;
};

struct RecordedValue {
    Place place;
    /// As it was saved.
    TensorPtr tensor;
    /// Absent for strings, and if `problem` says why.
    std::optional<Statistics> statistics;
    std::string problem;
};

/// What flowed along a model's edges in one run.
struct Recording {
    ModelPtr model;
    /// In the order in which they are computed.
    std::vector<RecordedValue> values;
    /// The names that nothing in the model has, or that several values have.
    std::vector<std::string> unmatched;
    /// The values whose number of elements is not the one that the model stores.
    std::vector<std::string> ofOtherSize;
    std::vector<std::string> problems;
    /// Positions in `values`.
    std::map<std::pair<GraphId, ValueId>, std::size_t> positions;

    // These give null if there is none.
    const RecordedValue* find(const Place& value) const;
    const RecordedValue* firstWithNan() const;
    const RecordedValue* firstWithInfinity() const;
    /// A NaN counts before any infinity, since masks have those on purpose.
    const RecordedValue* firstNotFinite() const {
        return firstWithNan() != nullptr ? firstWithNan() : firstWithInfinity();
    }

    std::string nameOf(const RecordedValue& value) const;
    /// What was matched and what was not, and where the first NaN and the first infinity are.
    LabelledTexts summary() const;
};

using RecordingPtr = std::shared_ptr<const Recording>;

/// An array has the name of a value or else of a node, perhaps with other marks in place of those that a file's name
/// cannot have. Reads each once. Throws Error if none matches, and Cancelled.
Recording matchRecording(const ModelPtr& model, const SavedArrays& saved, const Progress& progress = {});

}  // namespace netloupe
