#include "core/analysis/diff/weight_comparer.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/summary.h"
#include "core/tensor/named_tensor.h"

namespace netloupe {
namespace {

std::string storageOf(const Value& value) {
    const Tensor& tensor = *value.tensor;
    return fmt::format("{}{}{}", tensor.dtype.name(), tensor.encoding.empty() ? "" : " (" + tensor.encoding + ')',
                       value.details->quantization ? ", quantised" : "");
}

}  // namespace

WeightComparer::WeightComparer(Comparison& result, const Progress& progress)
    : result_(result), progress_(progress), elements_(summarize(*result.models[0]).parameters) {}

const Value& WeightComparer::definitionAt(std::size_t side, const Place& place) const {
    const Model& model = *result_.models[side];
    return model.definitionOf(model[place.graph][place.value]);
}

TensorDifference WeightComparer::measure(const std::array<Place, 2>& places) {
    const Value& one = definitionAt(0, places[0]);
    const Value& other = definitionAt(1, places[1]);
    const Progress quiet{progress_.stop, {}};
    TensorDifference difference =
        differenceOf(*NamedTensor::of(one).realValues(), *NamedTensor::of(other).realValues(), quiet);
    const std::array storage{storageOf(one), storageOf(other)};
    if (difference.differs || !difference.problem.empty() || storage[0] != storage[1]) {
        result_.weights.push_back({difference, places, {one.name, other.name}, storage});
    } else {
        ++result_.equalWeights;
    }
    elementsRead_ += one.tensor->elementCount();
    progress_.report(std::min(1.0, static_cast<double>(elementsRead_) / static_cast<double>(elements_ + 1)));
    return difference;
}

void WeightComparer::compare(Change& change, const std::string& label, const std::array<Place, 2>& places) {
    const Value& one = definitionAt(0, places[0]);
    const Value& other = definitionAt(1, places[1]);
    const auto [entry, isNew] = differences_.try_emplace({one.tensor.get(), other.tensor.get()});
    TensorDifference& difference = entry->second;
    if (isNew) {
        difference = measure(places);
    }
    if (storageOf(one) != storageOf(other)) {
        change.note("dtypes", beforeAndAfter(label, storageOf(one), storageOf(other)));
    }
    change.noteTypes(label, {{}, one.type->shape, {}}, {{}, other.type->shape, {}});
    if (difference.differs && difference.largest > 0) {
        change.note("weights", fmt::format("{}: values differ by up to {:.3g}", label, *difference.largest));
    } else if (difference.differs) {
        change.note("weights", label + ": values differ");
    }
}

}  // namespace netloupe
