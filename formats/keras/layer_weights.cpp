#include "formats/keras/layer_weights.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "core/text/plain_text.h"
#include "formats/keras/operators.h"

namespace netloupe::keras {
namespace {

Value valueOf(const Tensor& dataset, std::string name) {
    Value value = Value::holding(std::make_shared<const Tensor>(dataset));
    value.name = std::move(name);
    return value;
}

/// An attribute has a limit on its size, beyond which Keras numbers its parts.
std::vector<std::string> listedIn(const hdf5::File& file, const std::string& group, const std::string& name) {
    std::vector<std::string> all = file.texts(group, name);
    for (int part = 0; !file.texts(group, name + std::to_string(part)).empty(); ++part) {
        std::ranges::move(file.texts(group, name + std::to_string(part)), std::back_inserter(all));
    }
    return all;
}

std::string portOf(std::string_view name) {
    name.remove_prefix(name.rfind('/') + 1);
    return std::string(name.substr(0, name.find(':')));
}

/// Those of the layer's own variables, in the order in which Keras 3 numbers them.
std::vector<std::string> variableNamesOf(const JsonValue& layer) {
    const JsonValue& config = memberOf(layer, "config");
    const auto isOff = [&](const char* option) { return memberOf(config, option) == false; };
    const OperatorInfo* info = operators().find(layer.value("class_name", ""));
    std::vector<std::string> names;
    for (const PortInfo& port : info != nullptr ? std::span(info->inputs) : std::span<const PortInfo>()) {
        const bool isLeftOut = (port.name == "bias" && isOff("use_bias")) || (port.name == "gamma" && isOff("scale")) ||
                               (port.name == "beta" && (isOff("center") || memberOf(config, "rms_scaling") == true));
        // In the table, the weights are the optional ports.
        if (port.optional && !isLeftOut) {
            names.emplace_back(port.name);
        }
    }
    return names;
}

/// `group` leads from the layer to the part of it that has the variable.
std::string portOfNumbered(const JsonValue& layer, const std::string& group, std::size_t number) {
    std::vector<std::string> names;
    if (group.empty()) {
        names = variableNamesOf(layer);
    } else if (group == "layer/") {
        names = variableNamesOf(memberOf(memberOf(layer, "config"), "layer"));
    } else if (group.ends_with("cell/")) {
        names = {"kernel", "recurrent_kernel", "bias"};
    } else if (group.ends_with("_dense/")) {
        names = {"kernel", "bias"};
    }
    return number < names.size() ? names[number] : fmt::format("variable{}", number);
}

}  // namespace

std::string snakeCase(const std::string& className) {
    static const RE2 beforeWord("(.)([A-Z][a-z]+)");
    static const RE2 afterWord("([a-z])([A-Z])");
    std::string name = className.substr(className.rfind('>') + 1);
    RE2::GlobalReplace(&name, beforeWord, "\\1_\\2");
    RE2::GlobalReplace(&name, afterWord, "\\1_\\2");
    return lowerCase(name);
}

WeightPool WeightPool::ofListedLayers(const hdf5::File& file) {
    const std::string root = file.attributes.contains("model_weights") ? "model_weights" : "";
    WeightPool pool;
    std::vector<std::string> layers = listedIn(file, root, "layer_names");
    layers.emplace_back("top_level_model_weights");
    for (const std::string& layer : layers) {
        const std::string group = root.empty() ? layer : fmt::format("{}/{}", root, layer);
        const auto [entry, isNew] = pool.weights_.try_emplace(layer);
        for (const std::string& name : isNew ? listedIn(file, group, "weight_names") : std::vector<std::string>()) {
            if (const Tensor* dataset = file.dataset(fmt::format("{}/{}", group, name))) {
                entry->second.push_back(valueOf(*dataset, name));
            }
        }
    }
    return pool;
}

WeightPool WeightPool::ofNumberedVariables(const hdf5::File& file) {
    static const RE2 otherContainer("(^|/)_layer_checkpoint_dependencies/");
    WeightPool pool;
    pool.isNumbered_ = true;
    for (const Tensor& dataset : file.datasets) {
        // Some releases wrote the backslashes of Windows.
        std::string path = dataset.name;
        std::ranges::replace(path, '\\', '/');
        RE2::GlobalReplace(&path, otherContainer, "\\1layers/");
        if (!path.starts_with("optimizer/") && !path.starts_with("metrics/")) {
            pool.weights_[path].push_back(valueOf(dataset, path));
        }
    }
    return pool;
}

WeightPool WeightPool::ofNamed(std::vector<Value> weights) {
    WeightPool pool;
    pool.weights_[""] = std::move(weights);
    return pool;
}

std::vector<LayerWeight> WeightPool::takeNumbered(const LayerPath& path, const JsonValue& layer) {
    static const RE2 variable(R"((.*)vars/(\d{1,6}))");
    std::vector<LayerWeight> taken;
    for (auto entry = weights_.lower_bound(path.key); entry != weights_.end() && entry->first.starts_with(path.key);) {
        std::string group;
        std::size_t number = 0;
        if (!RE2::FullMatch(entry->first.substr(path.key.size()), variable, &group, &number)) {
            ++entry;
            continue;
        }
        LayerWeight& weight =
            taken.emplace_back(LayerWeight{portOfNumbered(layer, group, number), std::move(entry->second[0])});
        weight.value.name = fmt::format("{}/{}{}", fmt::join(path.names, "/"), group, weight.port);
        entry = weights_.erase(entry);
    }
    return taken;
}

std::vector<LayerWeight> WeightPool::take(const LayerPath& path, const JsonValue& layer) {
    if (isNumbered_) {
        return takeNumbered(path, layer);
    }
    const bool isListed = weights_.contains(path.names.front());
    const std::string scope = '/' + path.names.back() + '/';
    std::vector<LayerWeight> taken;
    std::erase_if(weights_[isListed ? path.names.front() : ""], [&](const Value& weight) {
        const bool isOwn = (isListed && path.names.size() == 1) || ('/' + weight.name).find(scope) != std::string::npos;
        if (isOwn) {
            taken.push_back({portOf(weight.name), weight});
        }
        return isOwn;
    });
    return taken;
}

std::vector<Value> WeightPool::takeRest() {
    std::vector<Value> rest;
    for (auto& entry : std::exchange(weights_, {})) {
        std::ranges::move(entry.second, std::back_inserter(rest));
    }
    return rest;
}

}  // namespace netloupe::keras
