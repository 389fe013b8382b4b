#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/building/data_problems.h"
#include "formats/pickle/allowance.h"
#include "formats/pickle/unique_names.h"
#include "formats/pickle/unpickler.h"

namespace netloupe::pickle {

/// What a framework makes of one of its objects.
struct Reading {
    /// Absent if the object only holds others.
    std::optional<Value> value;
    /// The attributes in these lie under the object's name. Beside a value, the plain ones are its metadata.
    std::vector<const Object*> states;
    /// Attributes that the value already stands for.
    std::vector<std::string_view> usedAttributes;
};

/// Gives nothing for an object that is not the framework's own.
using ReadObject = std::function<std::optional<Reading>(const Object&)>;

/// Adds the tensors within pickles to the main graph, named by their paths, such as "state_dict.conv.weight". Whatever
/// else lies beside them becomes metadata.
class CheckpointReader {
public:
    /// Gives the model a graph if it has none.
    CheckpointReader(Model& model, const Progress& progress);

    /// NumPy's arrays are found without `read`. Every name starts with `prefix`.
    void add(const Pickle& pickle, const ReadObject& read = {}, std::string prefix = {});

    /// The first value that each of the framework's tensors became.
    const std::unordered_map<const Object*, ValueId>& valuesOfObjects() const { return valuesOfObjects_; }

private:
    class Walk;

    void addValue(Value value, std::string_view path);
    void addMetadata(const Object& object, std::string_view path);

    Model& model_;
    const Progress& progress_;
    DataProblems problems_;
    UniqueNames valueNames_;
    UniqueNames metadataNames_;
    Allowance forMetadata_;
    Allowance forCopies_;
    std::unordered_map<const Object*, ValueId> valuesOfObjects_;
    bool hasLeftOut_ = false;
};

/// Throws Error, which says what the pickle is instead, if the model has no values.
void requireTensors(const Model& model, const Pickle& pickle);

}  // namespace netloupe::pickle
