#include "core/analysis/shapes/input_sizes.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/shapes/named_sizes.h"
#include "core/analysis/shapes/shapes.h"
#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

std::string offered(std::string_view noun, std::vector<std::string> names) {
    if (names.empty()) {
        return fmt::format("it has no {}", noun);
    }
    if (names.size() > 12) {
        names.resize(12);
        names.emplace_back("…");
    }
    return shortened(fmt::format("its {} are {}", noun, fmt::join(names, ", ")), 400);
}

bool declaresSymbol(const Model& model, const std::string& symbol) {
    std::unordered_set<std::string_view> seen;
    const auto mentions = [&](const Dimension& dimension) {
        return seen.insert(dimension.symbol).second &&
               (dimension.symbol == symbol || std::ranges::count(shapes::symbolsIn(dimension.symbol), symbol) > 0);
    };
    const auto hasSymbol = [&](const Value& value) {
        return value.type->shape && std::ranges::any_of(*value.type->shape, mentions);
    };
    return std::ranges::any_of(model.graphs,
                               [&](const Graph& graph) { return std::ranges::any_of(graph.values, hasSymbol); });
}

}  // namespace

std::vector<Place> modelInputs(const Model& model) {
    std::vector<Place> inputs;
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        for (const ValueId input : model.graphs[index].inputs) {
            if (model.graphs[index].kind == GraphKind::Entry) {
                inputs.push_back(Place::of(idAt<GraphId>(index), input));
            }
        }
    }
    return inputs;
}

std::vector<Place> inputsNamed(const Model& model, const std::string& name) {
    std::vector<Place> inputs = modelInputs(model);
    std::erase_if(inputs, [&](const Place& input) {
        return model[input.graph][input.value].name != name &&
               (input.graph != mainGraph || name != fmt::format("@{}", indexOf(input.value)));
    });
    return inputs;
}

std::vector<std::string> inputSymbols(const Model& model) {
    std::vector<std::string> symbols;
    std::unordered_set<std::string> seen{""};
    for (const Place& input : modelInputs(model)) {
        for (const Dimension& dimension : model[input.graph][input.value].type->shape.value_or(Shape())) {
            if (seen.insert(dimension.symbol).second) {
                symbols.push_back(dimension.symbol);
            }
        }
    }
    return symbols;
}

void checkSizes(const Model& model, const InputSizes& sizes) {
    std::vector<std::string> symbols = inputSymbols(model);
    for (const auto& [name, shape] : sizes.inputs) {
        const std::vector<Place> inputs = inputsNamed(model, name);
        if (inputs.empty()) {
            std::vector<std::string> names;
            std::ranges::transform(modelInputs(model), std::back_inserter(names),
                                   [&](const Place& input) { return model[input.graph][input.value].name; });
            throw Error(fmt::format("there is no input '{}'; {}", shortened(name, 80), offered("inputs", names)));
        }
        // Several formats store a scalar and an unknown rank alike.
        if (const std::optional<Shape>& stored = model[inputs[0].graph][inputs[0].value].type->shape;
            stored && !stored->empty() && stored->size() != shape.size()) {
            throw Error(fmt::format("the input '{}' has rank {} ({}), not {}", shortened(name, 80), stored->size(),
                                    shortened(shapeText(*stored), 80), shape.size()));
        }
        for (const Dimension& dimension : shape) {
            if (!dimension.symbol.empty()) {
                symbols.push_back(dimension.symbol);
            }
        }
    }
    const auto isListed = [&](const auto& entry) { return std::ranges::find(symbols, entry.first) != symbols.end(); };
    if (std::ranges::all_of(sizes.symbols, isListed)) {
        return;
    }
    const ShapesPtr shapes = inferShapes(model, sizes);
    for (const OpenSize& open : shapes->openSizes) {
        symbols.push_back(open.name);
    }
    for (const auto& entry : sizes.symbols) {
        if (!isListed(entry) && !declaresSymbol(model, entry.first)) {
            throw Error(fmt::format("there is no dimension '{}'; {}", shortened(entry.first, 80),
                                    offered("named dimensions", symbols)));
        }
    }
}

}  // namespace netloupe
