#pragma once

#include <map>

#include "core/model/value.h"
#include "formats/hdf5/hdf5_file.h"
#include "formats/json/json_document.h"

namespace netloupe::keras {

struct LayerWeight {
    /// What its layer calls it, such as "kernel".
    std::string port;
    Value value;
};

/// The way to a layer from the outermost model: for each step, the layer's name, and the key of Keras 3's weight files.
struct LayerPath {
    std::vector<std::string> names;
    std::string key;
};

/// The stored tensors that have not been given to a layer yet.
class WeightPool {
public:
    /// Without any.
    WeightPool() = default;
    /// An .h5 model lists the weights of each outermost layer.
    static WeightPool ofListedLayers(const hdf5::File& file);
    /// Keras 3 numbers the weights, in groups that are named after the classes of the layers.
    static WeightPool ofNumberedVariables(const hdf5::File& file);
    /// Each has a name like "layer/kernel".
    static WeightPool ofNamed(std::vector<Value> weights);

    /// `layer` is its record in the model's JSON.
    std::vector<LayerWeight> take(const LayerPath& path, const JsonValue& layer);
    std::vector<Value> takeRest();

private:
    std::vector<LayerWeight> takeNumbered(const LayerPath& path, const JsonValue& layer);

    bool isNumbered_ = false;
    /// By outermost layer, under an empty name if they are not listed so, or by their path if they are numbered.
    std::map<std::string, std::vector<Value>> weights_;
};

/// "conv2d" for "Conv2D", and "re_lu" for "ReLU".
std::string snakeCase(const std::string& className);

}  // namespace netloupe::keras
