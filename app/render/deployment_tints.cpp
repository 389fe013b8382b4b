#include "app/render/deployment_tints.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/render/marks.h"
#include "core/deployment/float_islands.h"
#include "core/pages/deployment_listings.h"

namespace netloupe {
namespace {

enum PrecisionKey : std::uint8_t { CodesKey, CodedWeightsKey, HalfKey, FloatKey, UnknownKey };

/// Nothing for arithmetic on indices.
std::optional<PrecisionKey> precisionKeyOf(const DescribedLayers::Entry& layer) {
    if (isQuantizedPrecision(layer.precision)) {
        return CodesKey;
    }
    if (layer.precision.find("float") == std::string::npos) {
        return layer.precision.empty() ? std::optional(UnknownKey) : std::nullopt;
    }
    if (layer.matrix() != nullptr && isQuantizedPrecision(layer.matrix()->precision)) {
        return CodedWeightsKey;
    }
    return layer.precision.ends_with("16") ? HalfKey : FloatKey;
}

Tints summedTints(const Scene& scene, const NodeData& data, std::size_t column) {
    std::vector<std::optional<double>> sums(scene.boxes.size());
    for (const NodeData::Row& row : data.rows) {
        if (const Index box = boxShowing(scene, row.node); box != noIndex && row.cells[column].number) {
            sums[box] = sums[box].value_or(0) + *row.cells[column].number;
        }
    }
    Bins bins{0, 0, heatColors.size()};
    for (std::optional<double>& sum : sums) {
        sum = sum && std::isfinite(*sum) ? sum : std::nullopt;
        bins = {std::min(bins.lowest, sum.value_or(0)), std::max(bins.highest, sum.value_or(0)), bins.count};
    }
    const bool hasSteps = bins.highest > bins.lowest;
    Tints tints{.title = shortened(data.columns[column].title, 40) + (hasSteps ? " up to" : "")};
    for (std::size_t step = 0; hasSteps && step < bins.count; ++step) {
        const double bound =
            std::lerp(bins.lowest, bins.highest, static_cast<double>(step + 1) / static_cast<double>(bins.count));
        tints.keys.emplace_back(heatColors[step], fmt::format("{:.4g}", bound));
    }
    for (const std::optional<double>& sum : sums) {
        tints.boxes.push_back(sum ? heatColors[hasSteps ? bins.of(*sum) : 0] : QColor());
        tints.notes.push_back(sum ? fmt::format("{:.6g}", *sum) : "");
    }
    return tints;
}

/// A box with several words shows the rarest.
Tinter wordTinter(const NodeData& data, std::size_t column) {
    constexpr std::array colors{calmColor,     heatColors[2], QColor(0x5B, 0x8F, 0xD9), QColor(0xB0, 0x7A, 0xD0),
                                heatColors[0], heatColors[4]};
    Tally tally;
    std::ranges::for_each(data.rows, [&](const NodeData::Row& row) { ++tally[row.cells[column].text]; });
    tally.erase("");
    std::vector<std::string> words;
    std::ranges::transform(tally, std::back_inserter(words), [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(words, std::greater(), [&](const std::string& word) { return tally[word]; });
    words.resize(std::min(words.size(), colors.size()));
    Tints legend{.title = shortened(data.columns[column].title, 40)};
    std::ranges::for_each(words, [&](const std::string& word) {
        legend.keys.emplace_back(colors[legend.keys.size()], shortened(word, 20));
    });
    legend.keys.emplace_back(uncountedColor, "others");
    std::vector<Mark> marks;
    for (const NodeData::Row& row : data.rows) {
        if (const std::string& word = row.cells[column].text; !word.empty()) {
            const std::size_t key = std::ranges::find(words, word) - words.begin();
            marks.push_back({row.node, key, static_cast<double>(key), shortened(word, 20)});
        }
    }
    return markTinter(data.model, std::move(legend), std::move(marks));
}

}  // namespace

Tinter precisionTints(const DescribedLayers& described) {
    std::vector<Mark> marks;
    for (std::size_t layer = 0; layer < described.entries.size(); ++layer) {
        if (const std::optional<PrecisionKey> key = precisionKeyOf(described.entries[layer])) {
            for (const NodeId node : described.layers.all[layer].nodes) {
                marks.push_back({Place::of(described.graphId, node), *key, static_cast<double>(*key)});
            }
        }
    }
    Tints legend{.title = "precision",
                 .keys = {{calmColor, "quantised"},
                          {heatColors[0], "quantised weights only"},
                          {heatColors[1], "16-bit float"},
                          {heatColors[3], "float32 or wider"},
                          {uncountedColor, "unknown"}}};
    return markTinter(described.findings->model, std::move(legend), std::move(marks));
}

Tinter supportTints(const Support& support) {
    std::vector<Mark> marks;
    for (std::size_t graph = 0; graph < support.isUnsupported.size(); ++graph) {
        for (std::size_t node = 0; node < support.isUnsupported[graph].size(); ++node) {
            if (support.isUnsupported[graph][node]) {
                const std::string& type = support.model->graphs[graph].nodes[node].shownType();
                marks.push_back(
                    {.place = Place::of(idAt<GraphId>(graph), idAt<NodeId>(node)), .note = shortened(type, 20)});
            }
        }
    }
    Tints legend{.title = counted(support.pieces, "piece") + " on the target",
                 .keys = {{heatColors[3], "unsupported"}},
                 .isSparse = marks.size() < 2000};
    return markTinter(support.model, std::move(legend), std::move(marks));
}

Tinter recordingTints(const Recording& recording) {
    constexpr std::array bounds{1.0, 10.0, 100.0, 65504.0};
    std::vector<Mark> marks;
    for (const RecordedValue& value : recording.values) {
        if (!value.statistics || (*recording.model)[value.place.graph][value.place.value].producer == noNode ||
            kindOf(value.tensor->dtype.element) != ElementKind::Float) {
            continue;
        }
        const double largest = std::max(-value.statistics->lowest, value.statistics->highest);
        Mark mark{value.place, 0, largest, recordedRangeText(value)};
        mark.key = std::ranges::count_if(bounds, [&](double bound) { return largest > bound; });
        if (value.statistics->nans + value.statistics->infinities > 0) {
            mark.key = heatColors.size();
            mark.rank = HUGE_VAL;
        }
        marks.push_back(std::move(mark));
    }
    Tints legend{.title = "largest magnitude",
                 .keys = {{heatColors[0], "up to 1"},
                          {heatColors[1], "10"},
                          {heatColors[2], "100"},
                          {heatColors[3], "65,504"},
                          {heatColors[4], "beyond float16"},
                          {QColor(0xD0, 0x20, 0xD0), "NaN or infinite"}}};
    return markTinter(recording.model, std::move(legend), std::move(marks));
}

Tinter nodeDataTints(const NodeDataPtr& data, std::size_t column) {
    if (!data->columns[column].isNumeric) {
        return wordTinter(*data, column);
    }
    return [data, column](const Scene& scene) -> TintsPtr {
        return scene.model == data->model ? std::make_shared<const Tints>(summedTints(scene, *data, column)) : nullptr;
    };
}

}  // namespace netloupe
