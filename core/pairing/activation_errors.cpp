#include "core/pairing/activation_errors.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/pairing/array_alignment.h"
#include "core/pairing/layer_comparison.h"
#include "core/pairing/recorded_reals.h"
#include "core/tensor/elements.h"

namespace netloupe {
namespace {

using pairing::NumberArray;

/// The recorded forms of a result of a layer, the last first: its end, and what went into each change of layout before
/// it.
std::vector<const RecordedValue*> recordedResults(const DescribedLayers& side, LayerId id, NodeId end,
                                                  const Recording& recording) {
    constexpr std::size_t mostForms = 3;
    const Graph& graph = side.graph();
    std::vector<const RecordedValue*> forms;
    bool isNewForm = true;
    ValueId value = graph[end].firstOutput();
    for (std::size_t steps = 0; value != noValue && steps < side.layers[id].nodes.size(); ++steps) {
        const NodeId producer = graph[value].producer;
        if (producer == noNode || side.layers.isHelper(producer) || side.layers.layerOf(producer) != id) {
            break;
        }
        const RecordedValue* recorded = recording.find(Place::of(side.graphId, value));
        if (recorded != nullptr && std::exchange(isNewForm, false) && forms.size() < mostForms) {
            forms.push_back(recorded);
        }
        const Node& node = graph[producer];
        const bool moves = hasTrait(node, Trait::ChangesOnlyLayout);
        const bool converts = hasTrait(node, Trait::ChangesOnlyType) || hasTrait(node, Trait::Quantizes) ||
                              hasTrait(node, Trait::Dequantizes);
        isNewForm = isNewForm || moves;
        value = (moves || converts) && producer != side.layers[id].main() ? node.input(0) : noValue;
    }
    return forms;
}

/// The nodes whose results no other node of the layer uses, the last first. Slices beside one another make several.
std::vector<NodeId> endsOf(const DescribedLayers& side, LayerId id) {
    constexpr std::size_t mostEnds = 8;
    const auto isWithin = [&](NodeId user) { return !side.layers.isHelper(user) && side.layers.layerOf(user) == id; };
    std::vector<NodeId> ends;
    for (std::size_t position = side.layers[id].nodes.size(); position-- > 0 && ends.size() < mostEnds;) {
        const NodeId node = side.layers[id].nodes[position];
        const ValueId result = side.graph()[node].firstOutput();
        if (ends.empty() || (result != noValue && std::ranges::none_of(side.graph()[result].consumers, isWithin))) {
            ends.push_back(node);
        }
    }
    return ends;
}

/// What a layer ends in, apart from the steps that converters fold into a product.
PartFamily closingFamilyOf(const Layer& layer) {
    for (auto part = layer.parts.rbegin(); part != layer.parts.rend(); ++part) {
        const bool isFolded = part->kind == OperatorKind::BatchNorm || part->kind == OperatorKind::Scale;
        if (part->family != PartFamily::Activation && part->family != PartFamily::Other && !isFolded) {
            return part->family == PartFamily::Convolution ? PartFamily::Linear : part->family;
        }
    }
    return PartFamily::Other;
}

/// What a healthy layer reaches at best, in dB.
double usualSignalToNoise(const std::string& precision) {
    for (const auto& [word, decibels] : {std::pair("int2", 10),
                                         {"int3", 15},
                                         {"int4", 20},
                                         {"float4", 20},
                                         {"float8", 30},
                                         {"int8", 40},
                                         {"bfloat16", 45},
                                         {"float16", 60},
                                         {"int16", 80}}) {
        if (precision.find(word) != std::string::npos) {
            return decibels;
        }
    }
    return 100;
}

class ActivationComparer {
public:
    ActivationComparer(const LayerComparison& comparison, const Progress& progress)
        : comparison_(comparison), sides_(comparison.sides), progress_(progress) {
        for (const std::size_t side : {0, 1}) {
            hasBlocks_[side] = std::ranges::any_of(
                sides_[side].graph().nodes, [](const Node& node) { return layoutOf(node) == DataLayout::Blocked; });
        }
    }

    /// The first layer's last result is set against the nearest of the second's.
    std::optional<ActivationError> compare(const LayerComparison::Entry& entry) const {
        const auto worthOf = [](const ActivationError& error) {
            return std::pair(error.problem.empty(), error.total.signalToNoise());
        };
        std::optional<ActivationError> best;
        for (const NodeId end : endsOf(sides_[1], entry.layers[1])) {
            const std::optional<ActivationError> error =
                compareEnds(entry, {sides_[0].layers[entry.layers[0]].nodes.back(), end});
            best = !best || (error && worthOf(*error) > worthOf(*best)) ? error : best;
        }
        return best;
    }

private:
    static constexpr double unrelatedDecibels = 6;

    std::optional<ActivationError> compareEnds(const LayerComparison::Entry& entry,
                                               const std::array<NodeId, 2>& ends) const {
        std::array<std::vector<const RecordedValue*>, 2> forms;
        for (const std::size_t side : {0, 1}) {
            forms[side] = recordedResults(sides_[side], entry.layers[side], ends[side], *comparison_.recordings[side]);
        }
        if (forms[0].empty() || forms[1].empty()) {
            return std::nullopt;
        }
        const std::array layers{&sides_[0].layers[entry.layers[0]], &sides_[1].layers[entry.layers[1]]};
        if (entry.hasFusedNeighbours && layers[0]->parts.back().name != layers[1]->parts.back().name) {
            return std::nullopt;
        }
        if (closingFamilyOf(*layers[0]) != closingFamilyOf(*layers[1])) {
            return ActivationError{.problem = "the two end in different steps"};
        }
        if (std::ranges::any_of(entry.weights, [](const WeightError& weight) {
                return weight.role == "bias" && !weight.problem.empty();
            })) {
            return ActivationError{.problem = "only one of the two adds the bias here"};
        }
        std::optional<ActivationError> best;
        for (const RecordedValue* wanted : forms[0]) {
            for (const RecordedValue* found : forms[1]) {
                // An earlier form is tried only while the layouts seem to disagree.
                if (!best || !best->problem.empty() || best->total.signalToNoiseAfterScaling() < unrelatedDecibels) {
                    keepBetter(best, compareForms(entry, {wanted, found}));
                }
            }
        }
        return best;
    }

    static void keepBetter(std::optional<ActivationError>& best, ActivationError next) {
        const bool isBetter =
            !best || (next.problem.empty() &&
                      (!best->problem.empty() || next.total.signalToNoiseAfterScaling() >= unrelatedDecibels));
        if (isBetter) {
            best = std::move(next);
        }
    }

    ActivationError compareForms(const LayerPair& pair, const std::array<const RecordedValue*, 2>& forms) const {
        constexpr std::uint64_t mostElements = 1U << 26U;
        try {
            const std::array reals{pairing::recordedReals(*comparison_.recordings[0], *forms[0]),
                                   pairing::recordedReals(*comparison_.recordings[1], *forms[1])};
            const auto isCodes = [](const TensorPtr& tensor) {
                return isInteger(tensor->dtype.element) && bitsOf(tensor->dtype.element) <= 16;
            };
            if (isCodes(reals[0]) || isCodes(reals[1])) {
                throw Error("the scale of its codes is not known");
            }
            std::array<NumberArray, 2> arrays;
            for (const std::size_t side : {0, 1}) {
                const std::uint64_t count = reals[side]->elementCount();
                if (count == 0 || count > mostElements || reals[side]->dtype == ElementType::String) {
                    throw Error(count > mostElements ? "it has more than 2^26 elements" : "it holds no numbers");
                }
                arrays[side] = {reals[side]->shape, allNumbers(*reals[side], progress_.stop)};
            }
            // A weight that was only padded to whole blocks looks like a joined one.
            if (pair.isPartial && arrays[0].numbers.size() != arrays[1].numbers.size() && !hasBlocks_[0] &&
                !hasBlocks_[1]) {
                cutToProjection(arrays, pair);
            }
            const bool wasBlocked = hasBlocks_[1] ? pairing::undoBlocks(arrays[1], arrays[0])
                                                  : hasBlocks_[0] && pairing::undoBlocks(arrays[0], arrays[1]);
            if (arrays[0].numbers.size() != arrays[1].numbers.size()) {
                throw Error(fmt::format("the shapes are {} and {}", shapeText(shapeOf(reals[0]->shape)),
                                        shapeText(shapeOf(reals[1]->shape))));
            }
            const pairing::AlignedError error = pairing::alignedErrorOf(arrays[0], arrays[1]);
            return {{forms[0]->place.value, forms[1]->place.value}, error.sums, error.isRearranged || wasBlocked};
        } catch (const Error& error) {
            return {.problem = error.what()};
        }
    }

    void cutToProjection(std::array<NumberArray, 2>& arrays, const LayerPair& pair) const {
        const std::array rows{sides_[0][pair.layers[0]].matrix()->shape[0],
                              sides_[1][pair.layers[1]].matrix()->shape[0]};
        const std::size_t whole = rows[0] > rows[1] ? 0 : 1;
        const std::vector<std::int64_t>& shape = arrays[whole].shape;
        if (std::ranges::count(shape, rows[whole]) != 1) {
            throw Error("it is not clear which axis holds the joined projections");
        }
        const std::size_t axis = std::ranges::find(shape, rows[whole]) - shape.begin();
        arrays[whole] = arrays[whole].slice(axis, pair.firstRows[whole], rows[1 - whole]);
    }

    const LayerComparison& comparison_;
    const Sides& sides_;
    const Progress& progress_;
    /// Some of its operators keep their channels in blocks, and so may those between them.
    std::array<bool, 2> hasBlocks_{};
};

/// The entries are in the first model's order, so sources come first.
void measureFalls(LayerComparison& comparison) {
    const DescribedLayers& first = comparison.sides[0];
    std::vector<double> levels(first.entries.size(), HUGE_VAL);
    std::vector<bool> isMeasured(levels.size());
    for (LayerComparison::Entry& entry : comparison.entries) {
        if (entry.layers[0] == noLayer) {
            continue;
        }
        double level = HUGE_VAL;
        for (const LayerId source : first[entry.layers[0]].sources) {
            level = std::min(level, levels[indexOf(source)]);
        }
        // A pair that may be no pair must not take the blame, unless its weights have given cause for the doubt.
        const bool counts = entry.hasActivation() && (!entry.isDoubtful || first[entry.layers[0]].matrix() != nullptr);
        if (counts) {
            const std::string precisions =
                first.precisionText(entry.layers[0]) + comparison.sides[1].precisionText(entry.layers[1]);
            const double expected = std::min(level, usualSignalToNoise(precisions));
            level = entry.activation->total.signalToNoise();
            entry.activation->fall = level < expected ? expected - level : 0;
        }
        // A layer that was split has several entries.
        const std::size_t layer = indexOf(entry.layers[0]);
        if (!isMeasured[layer] || (counts && level < levels[layer])) {
            levels[layer] = level;
            isMeasured[layer] = counts;
        }
    }
}

}  // namespace

void compareActivations(LayerComparison& comparison, const std::array<RecordingPtr, 2>& recordings,
                        const Progress& progress) {
    comparison.recordings = recordings;
    const ActivationComparer comparer(comparison, progress);
    for (std::size_t index = 0; index < comparison.entries.size(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(comparison.entries.size()));
        if (LayerComparison::Entry& entry = comparison.entries[index]; entry.isMatched()) {
            entry.activation = comparer.compare(entry);
        }
    }
    measureFalls(comparison);
}

}  // namespace netloupe
