#include "core/analysis/diff/weight_comparer.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/diff/input_pairs.h"
#include "core/analysis/summary.h"
#include "core/model/hashing.h"

namespace netloupe {

namespace {

std::string storageOf(const Tensor& stored, const LogicalWeight& weight) {
    const std::string& form = weight.packing.empty() ? stored.encoding : weight.packing;
    return fmt::format("{}{}{}", stored.dtype.name(), form.empty() ? "" : " (" + form + ')',
                       weight.quantization ? ", quantised" : "");
}

/// A tensor apart from any use, which has real numbers only if there is no doubt about them.
LogicalWeight weightOnItsOwn(WeightFinder& finder, const Place& stored, const TensorPtr& tensor) {
    const std::vector<Reading> readings = finder.readingsOf(stored);
    LogicalWeight weight =
        readings.size() == 1 ? readings[0].weight : LogicalWeight{.stored = stored, .inStoredOrder = tensor};
    weight.values = weight.inStoredOrder;
    weight.axes.clear();
    weight.orderKey = 0;
    return weight;
}

/// It then counts as part of how the tensor is stored.
void undoRearrangement(LogicalWeight& weight, const Tensor& stored, const Rearrangement& rearrangement) {
    if (const std::string text = rearrangement.text(); !text.empty()) {
        const std::string form = weight.packing.empty() ? stored.encoding : weight.packing;
        weight.packing = form.empty() ? text : form + ", " + text;
        weight.inStoredOrder = rearrangement.undone(weight.inStoredOrder);
        weight.values = weight.inStoredOrder;
    }
}

}  // namespace

WeightComparer::WeightComparer(Comparison& result, const Progress& progress)
    : result_(result),
      progress_(progress),
      finders_{WeightFinder(model(0), progress.stop), WeightFinder(model(1), progress.stop)},
      elements_(summarize(model(0)).parameters) {}

const Value& WeightComparer::valueAt(std::size_t side, const Place& place) const {
    return model(side).definitionOf(model(side)[place.graph][place.value]);
}

void WeightComparer::compareUses(const std::vector<Places>& nodes) {
    std::vector<Places> steps;
    for (const Places& pair : nodes) {
        if (mayPassWeightOn(nodeAt(0, pair[0])) && mayPassWeightOn(nodeAt(1, pair[1]))) {
            steps.push_back(pair);
        } else {
            compareInputs(pair);
        }
    }
    std::ranges::for_each(steps, [&](const Places& pair) { compareInputs(pair); });
}

void WeightComparer::compareInputs(const Places& nodes) {
    progress_.throwIfCancelled();
    for (const InputPair& inputs : pairInputs(nodeAt(0, nodes[0]), nodeAt(1, nodes[1]))) {
        std::optional<LogicalWeight> one = finders_[0].weightAt(nodes[0], inputs.positions[0]);
        std::optional<LogicalWeight> other = one ? finders_[1].weightAt(nodes[1], inputs.positions[1]) : std::nullopt;
        // Rounding on both sides could hide a change, so such weights are compared before it.
        if (!other || (one->isRounded && other->isRounded)) {
            continue;
        }
        const Weights weights{std::move(*one), std::move(*other)};
        const auto hasPassed = [&](std::size_t side) {
            return passedSteps_[side].contains({&nodeAt(side, nodes[side]), &valueAt(side, weights[side].stored)});
        };
        if (hasPassed(0) && hasPassed(1)) {
            continue;
        }

        const auto [owner, label] = ownerOf(weights, nodes[0], inputs.label);
        notes_[&nodeAt(0, owner)].emplace(measure(weights), label);
        for (const std::size_t side : {0, 1}) {
            for (const Place& step : weights[side].steps) {
                passedSteps_[side].emplace(&nodeAt(side, step), &valueAt(side, weights[side].stored));
            }
        }
    }
}

/// The first node of the two chains, if they arrange their tensors alike and start with partners. Else the user.
std::pair<Place, std::string> WeightComparer::ownerOf(const Weights& weights, const Place& user,
                                                      const std::string& label) const {
    if (weights[0].orderKey != weights[1].orderKey) {
        return {user, label};
    }
    const Places holders{Place::of(weights[0].stored.graph, valueAt(0, weights[0].stored).producer),
                         Place::of(weights[1].stored.graph, valueAt(1, weights[1].stored).producer)};
    if (holders[0].node != noNode && result_.match.partnerOf(holders[0], 0) == holders[1] &&
        holders[0].graph == user.graph) {
        return {holders[0], portLabelOr(nodeAt(0, holders[0]).op->outputPorts, "output", 0)};
    }
    if (!weights[0].steps.empty() && !weights[1].steps.empty()) {
        const Place& first = weights[0].steps[0];
        if (result_.match.partnerOf(first, 0) == weights[1].steps[0] && first.graph == user.graph) {
            return {first, portLabelOr(nodeAt(0, first).op->inputPorts, "input", 0)};
        }
    }
    return {user, label};
}

TensorDifference WeightComparer::differenceBetween(const Weights& weights, const Progress& progress) const {
    const Value& one = valueAt(0, weights[0].stored);
    const Value& other = valueAt(1, weights[1].stored);
    if (const std::optional<TensorDifference> records = differenceOfRecords(one, other, progress)) {
        return *records;
    }
    if (weights[0].problem.empty() && weights[1].problem.empty()) {
        // Unpacking to inputs by outputs is itself a transpose, which the common order undoes.
        const bool keepsStoredOrder = weights[0].orderKey == weights[1].orderKey && weights[0].packing.empty();
        const bool areAxesKnown = !weights[0].axes.empty() && !weights[1].axes.empty();
        if (keepsStoredOrder) {
            return differenceOf(*weights[0].inStoredOrder, *weights[1].inStoredOrder, progress);
        }
        return areAxesKnown ? differenceOf(*weights[0].inCommonOrder(), *weights[1].inCommonOrder(), progress)
                            : differenceOf(*weights[0].values, *weights[1].values, progress);
    }

    const std::string& problem = weights[weights[0].problem.empty() ? 1 : 0].problem;
    if (weights[0].problem.empty() || weights[1].problem.empty() || one.tensor->type() != other.tensor->type()) {
        return TensorDifference::uncompared(problem);
    }
    // Codes tell whether anything has changed, but not by how much.
    TensorDifference stored = differenceOf(*one.tensor, *other.tensor, progress);
    if (!stored.differs && !stored.isUncompared) {
        stored = differenceOf(one.details->quantization.get(), other.details->quantization.get(), progress);
    }
    return stored.differs ? TensorDifference{.differs = true, .problem = "not measured: " + problem} : stored;
}

std::size_t WeightComparer::measure(const Weights& weights) {
    const Value& one = valueAt(0, weights[0].stored);
    const Value& other = valueAt(1, weights[1].stored);
    comparedValues_.emplace(&one, &other);

    const std::uint64_t orders =
        weights[0].orderKey == weights[1].orderKey ? 0 : mixIn(weights[0].orderKey, weights[1].orderKey);
    const std::uint64_t key = mixIn(mixIn(weights[0].decodingKey, weights[1].decodingKey), orders);
    const auto [entry, isNew] =
        measurementsByKey_.try_emplace({one.tensor.get(), other.tensor.get(), key}, measurements_.size());
    if (!isNew) {
        return entry->second;
    }

    const double shareBefore = shareRead();
    elementsRead_ += one.tensor->elementCount();
    measurements_.push_back({differenceBetween(weights, progress_.part(shareBefore, shareRead())),
                             {weights[0].stored, weights[1].stored},
                             {one.name, other.name},
                             {storageOf(*one.tensor, weights[0]), storageOf(*other.tensor, weights[1])}});
    const WeightChange& change = measurements_.back();
    if (kindOf(weights[0].inStoredOrder->dtype.element) == ElementKind::Float) {
        result_.drifts.push_back({{change.places[0], change.places[1]}, change.drift});
    }
    if (change.differs || change.isUncompared || change.storage[0] != change.storage[1]) {
        result_.weights.push_back(change);
    } else {
        ++result_.equalWeights;
    }
    progress_.report(shareRead());
    return entry->second;
}

double WeightComparer::shareRead() const {
    return std::min(1.0, static_cast<double>(elementsRead_) / static_cast<double>(elements_ + 1));
}

void WeightComparer::note(Change& change, const std::string& label, const WeightChange& weight) const {
    if (weight.storage[0] != weight.storage[1]) {
        change.note("dtypes", beforeAndAfter(label, weight.storage[0], weight.storage[1]));
    }
    change.noteTypes(label, {{}, valueAt(0, weight.places[0]).type->shape, {}},
                     {{}, valueAt(1, weight.places[1]).type->shape, {}});
    if (weight.differs) {
        change.note("weights", label + ": " + weight.text());
    }
}

void WeightComparer::addNotes(Change& change) const {
    if (const auto found = notes_.find(&nodeAt(0, *change.places[0])); found != notes_.end()) {
        for (const auto& [measurement, label] : found->second) {
            note(change, label, measurements_[measurement]);
        }
    }
}

void WeightComparer::compareStored(Change& change, const std::string& label, const Places& values) {
    const bool isOwnResult = change.places[0]->node != noNode;
    if (isOwnResult && comparedValues_.contains({&valueAt(0, values[0]), &valueAt(1, values[1])})) {
        return;
    }
    Weights weights;
    for (const std::size_t side : {0, 1}) {
        const Place stored = model(side)[values[side].graph][values[side].value].details->outer.value_or(values[side]);
        weights[side] = weightOnItsOwn(finders_[side], stored, valueAt(side, stored).tensor);
    }
    if (const GraphMatch* match = result_.match.find(values[0].graph, 0);
        match != nullptr && match->rearrangements.contains(values[0].value)) {
        undoRearrangement(weights[1], *valueAt(1, weights[1].stored).tensor, match->rearrangements.at(values[0].value));
    }
    const std::size_t measurement = measure(weights);
    note(change, label, measurements_[measurement]);
}

}  // namespace netloupe
