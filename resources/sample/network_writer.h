#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include "formats/onnx/onnx_wire.pb.h"

namespace netloupe::sample {

using Sizes = std::vector<std::int64_t>;
using Settings = std::map<std::string, std::variant<std::int64_t, Sizes>>;

struct Signal {
    std::string name;
    Sizes shape;
};

/// Writes an ONNX model, with nodes named after the modules that hold them, as PyTorch's exporter does.
class NetworkWriter {
public:
    NetworkWriter(const std::string& name, const std::string& description);

    Signal input(const std::string& name, const Sizes& shape);
    void output(const std::string& name, const Signal& signal);
    /// Random, and the same in every build.
    Signal weight(const std::string& name, const Sizes& shape, float mean, float spread);
    Signal integers(const std::string& name, const Sizes& numbers);
    Signal node(const std::string& type, const std::vector<Signal>& inputs, const Sizes& shape,
                const Settings& settings = {});

    template <class Body>
    Signal module(const std::string& name, Body body) {
        const std::size_t outer = scope_.size();
        scope_ += name + '/';
        Signal result = body();
        scope_.resize(outer);
        return result;
    }

    std::string bytes() const { return model_.SerializeAsString(); }

private:
    onnx::wire::TensorRecord& addInitializer(const std::string& name, const Sizes& shape, int type);

    onnx::wire::ModelRecord model_;
    std::string scope_ = "/";
    std::map<std::string, int> uses_;
    std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the weights are meant to repeat.
};

}  // namespace netloupe::sample
