#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/model.h"

namespace netloupe {

/// What the user says of a model's inputs.
struct InputSizes {
    /// By an input's name or "@INDEX". A dimension can also be a symbol.
    std::map<std::string, Shape> inputs;
    std::map<std::string, std::int64_t> symbols;

    bool empty() const { return inputs.empty() && symbols.empty(); }
    bool operator==(const InputSizes&) const = default;
};

/// The symbols in the shapes of the inputs, in order of appearance.
std::vector<std::string> inputSymbols(const Model& model);

/// The inputs of all graphs that can be run by themselves.
std::vector<Place> modelInputs(const Model& model);

/// Those that the name or "@INDEX" stands for.
std::vector<Place> inputsNamed(const Model& model, const std::string& name);

/// Throws Error if the sizes name something that the model lacks, or cannot be those of its inputs.
void checkSizes(const Model& model, const InputSizes& sizes);

}  // namespace netloupe
