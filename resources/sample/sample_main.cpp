// Writes the sample model: an untrained image classifier with convolutional stages and a small transformer.

#include <cmath>
#include <fstream>

#include "resources/sample/network_writer.h"

namespace netloupe::sample {
namespace {

class Recipe {
public:
    std::string write() {
        Signal x = net_.input("image", {1, 3, 128, 128});
        x = net_.module("stem", [&] { return pool(relu(convolution("conv", x, 16, 3, 2))); });
        x = net_.module("mixed", [&] { return mixedBlock(x); });
        for (int i = 0; i < 3; ++i) {
            x = net_.module("residual." + std::to_string(i), [&] { return residualBlock(x); });
        }
        x = net_.module("embed", [&] { return embed(x); });
        for (int i = 0; i < 6; ++i) {
            x = net_.module("encoder/layers." + std::to_string(i), [&] { return encoderLayer(x); });
        }
        net_.output("probabilities", net_.module("head", [&] { return classify(x); }));
        return net_.bytes();
    }

private:
    static constexpr std::int64_t tokens = 64;
    static constexpr std::int64_t width = 64;
    static constexpr std::int64_t heads = 4;

    static float spreadFor(std::int64_t inputs) { return 1 / std::sqrt(static_cast<float>(inputs)); }

    Signal relu(const Signal& x) { return net_.node("Relu", {x}, x.shape); }
    Signal add(const Signal& x, const Signal& y) { return net_.node("Add", {x, y}, x.shape); }
    Signal reshape(const Signal& x, const Sizes& shape) {
        return net_.node("Reshape", {x, net_.integers("shape", shape)}, shape);
    }

    Signal transpose(const Signal& x, const Sizes& order) {
        Sizes shape;
        for (const std::int64_t axis : order) {
            shape.push_back(x.shape[axis]);
        }
        return net_.node("Transpose", {x}, shape, {{"perm", order}});
    }

    Signal pool(const Signal& x, std::int64_t stride = 2) {
        return net_.node("MaxPool", {x}, {1, x.shape[1], x.shape[2] / stride, x.shape[3] / stride},
                         {{"kernel_shape", Sizes{3, 3}}, {"pads", Sizes(4, 1)}, {"strides", Sizes(2, stride)}});
    }

    Signal convolution(const std::string& name, const Signal& x, std::int64_t channels, std::int64_t kernel,
                       std::int64_t stride = 1) {
        return net_.module(name, [&] {
            return net_.node(
                "Conv",
                {x,
                 net_.weight("weight", {channels, x.shape[1], kernel, kernel}, 0,
                             spreadFor(x.shape[1] * kernel * kernel)),
                 net_.weight("bias", {channels}, 0, 0.02F)},
                {1, channels, x.shape[2] / stride, x.shape[3] / stride},
                {{"kernel_shape", Sizes(2, kernel)}, {"pads", Sizes(4, kernel / 2)}, {"strides", Sizes(2, stride)}});
        });
    }

    Signal linear(const std::string& name, const Signal& x, std::int64_t features) {
        Sizes shape = x.shape;
        shape.back() = features;
        return net_.module(name, [&] {
            return net_.node(
                "MatMul", {x, net_.weight("weight", {x.shape.back(), features}, 0, spreadFor(x.shape.back()))}, shape);
        });
    }

    Signal normalise(const std::string& name, const Signal& x) {
        return net_.module(name, [&] {
            return net_.node("LayerNormalization",
                             {x, net_.weight("weight", {width}, 1, 0.05F), net_.weight("bias", {width}, 0, 0.02F)},
                             x.shape);
        });
    }

    Signal mixedBlock(const Signal& x) {
        const std::vector<Signal> branches{
            convolution("point", x, 8, 1),
            convolution("near", relu(convolution("near_reduce", x, 8, 1)), 12, 3),
            convolution("far", relu(convolution("far_reduce", x, 4, 1)), 8, 5),
            convolution("pooled", pool(x, 1), 4, 1),
        };
        return relu(net_.node("Concat", branches, {1, 32, x.shape[2], x.shape[3]}, {{"axis", 1}}));
    }

    Signal residualBlock(const Signal& x) {
        return relu(add(x, convolution("conv2", relu(convolution("conv1", x, x.shape[1], 3)), x.shape[1], 3)));
    }

    Signal embed(const Signal& x) {
        const Signal patches =
            transpose(reshape(convolution("patches", x, width, 5, 4), {1, width, tokens}), {0, 2, 1});
        return add(patches, net_.weight("position", {1, tokens, width}, 0, 0.02F));
    }

    Signal attention(const Signal& x) {
        const auto project = [&](const std::string& name, const Sizes& order) {
            return net_.module(name, [&] {
                return transpose(reshape(linear("proj", x, width), {1, tokens, heads, width / heads}), order);
            });
        };
        const Signal product = net_.node("MatMul", {project("query", {0, 2, 1, 3}), project("key", {0, 2, 3, 1})},
                                         {1, heads, tokens, tokens});
        const Signal scores = net_.node("Mul", {product, net_.weight("scale", {}, 0.25F, 1e-12F)}, product.shape);
        const Signal mixed =
            net_.node("MatMul", {net_.node("Softmax", {scores}, scores.shape), project("value", {0, 2, 1, 3})},
                      {1, heads, tokens, width / heads});
        return linear("out", reshape(transpose(mixed, {0, 2, 1, 3}), x.shape), width);
    }

    Signal encoderLayer(const Signal& x) {
        const Signal normalised = normalise("norm1", x);
        const Signal attended = add(x, net_.module("attention", [&] { return attention(normalised); }));
        const Signal renormalised = normalise("norm2", attended);
        return add(attended, net_.module("mlp", [&] {
            const Signal hidden = linear("up", renormalised, 2 * width);
            return linear("down", net_.node("Gelu", {hidden}, hidden.shape), width);
        }));
    }

    Signal classify(const Signal& x) {
        const Signal pooled =
            net_.node("ReduceMean", {normalise("norm", x), net_.integers("axes", {1})}, {1, width}, {{"keepdims", 0}});
        const Signal logits = linear("classifier", pooled, 10);
        return net_.node("Softmax", {logits}, logits.shape);
    }

    NetworkWriter net_{"sample", "An untrained image classifier that comes with Netloupe."};
};

}  // namespace
}  // namespace netloupe::sample

int main(int argc, char** argv) {
    std::ofstream file(argc == 2 ? argv[1] : "", std::ios::binary);
    file << netloupe::sample::Recipe().write() << std::flush;
    return file ? 0 : 1;
}
