#include "core/diagram/layer_cards.h"

#include <algorithm>
#include <map>

#include "core/layers/layer_title.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Indices and masks have their dtypes in any model.
bool isPrecision(std::string_view dtype) {
    return !dtype.empty() && dtype != "bool" && dtype != "int32" && dtype != "int64";
}

std::string commonest(const std::map<std::string, std::size_t>& counts) {
    return counts.empty() ? ""
                          : std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

std::string_view outerScopeOf(std::string_view scope) {
    const std::size_t end = scope.rfind('/');
    return end == std::string_view::npos ? "" : scope.substr(0, end);
}

/// The last two modules of its scope, and more while they fit. The frames around the card give the rest.
std::string shortModuleName(const Node& main) {
    constexpr std::size_t usualName = 26;
    constexpr std::size_t longestName = 40;
    const std::string& scope = *main.scope;
    if (scope.empty()) {
        return main.op->category == Category::Layer ? shortened(main.name, longestName) : "";
    }
    std::size_t start = scope.rfind('/') + 1;
    for (int modules = 1; start > 1; ++modules) {
        const std::size_t earlier = scope.rfind('/', start - 2) + 1;
        if (modules > 1 && dottedName(std::string_view(scope).substr(earlier)).size() > usualName) {
            break;
        }
        start = earlier;
    }
    return shortened(dottedName(std::string_view(scope).substr(start)), longestName);
}

}  // namespace

LayerCards::LayerCards(const Model& model, GraphId graph, const Layers& layers, const ShapesPtr& shapes,
                       const Progress& progress)
    : graph_(model[graph]), layers_(layers) {
    LayerFacts facts(model, graph, layers, shapes);
    std::map<std::string, std::size_t> precisions;
    std::map<std::string, std::size_t> weightPrecisions;
    // So many tell what is usual. The stride is odd, so that it does not fall into step with blocks of even length.
    constexpr std::size_t mostSampled = 20'000;
    const std::size_t stride = layers.all.size() / mostSampled | 1U;
    for (std::size_t index = 0; index < layers.all.size(); index += stride) {
        progress.throwIfCancelled();
        const auto id = idAt<LayerId>(index);
        const Description description = describe(facts, id, facts.weightOutlinesOf(id));
        if (!description.precision.empty()) {
            ++precisions[description.precision];
        }
        if (!description.weightPrecision.empty()) {
            ++weightPrecisions[description.weightPrecision];
        }
    }
    usualPrecision_ = commonest(precisions);
    usualWeightPrecision_ = commonest(weightPrecisions);
}

void LayerCards::countLayersInScopes() const {
    for (auto layer = layers_.all.begin(); layer != layers_.all.end();) {
        const std::string_view scope = *graph_[layer->main()].scope;
        const auto next = std::find_if(layer, layers_.all.end(),
                                       [&](const Layer& other) { return *graph_[other.main()].scope != scope; });
        layersInScope_[scope] += next - layer;
        if (!outerScopeOf(scope).empty()) {
            layersInScope_[outerScopeOf(scope)] += next - layer;
        }
        layer = next;
    }
}

bool LayerCards::isAloneInScope(LayerId id) const {
    const std::string_view scope = *graph_[layers_[id].main()].scope;
    // Its neighbours mostly tell, which spares a pass over all layers.
    constexpr std::size_t reach = 8;
    const std::size_t end = std::min(indexOf(id) + reach + 1, layers_.all.size());
    for (std::size_t other = indexOf(id) - std::min(indexOf(id), reach); other < end; ++other) {
        const std::string_view near = *graph_[layers_.all[other].main()].scope;
        if (other != indexOf(id) && (near == scope || outerScopeOf(near) == scope)) {
            return false;
        }
    }
    std::call_once(areCounted_, [this] { countLayersInScopes(); });
    return layersInScope_.at(scope) == 1;
}

LayerCards::Description LayerCards::describe(const LayerFacts& facts, LayerId id,
                                             std::span<const LayerWeight> weights) {
    const std::string precision = facts.precisionOf(id, weights);
    const auto weight = std::ranges::find(weights, InputRole::Weight, &LayerWeight::role);
    const bool hasProducts = weight != weights.end() && weight->shape.size() > 1;
    return {isPrecision(precision) ? precision : "", hasProducts ? weight->precision : ""};
}

std::string LayerCards::unusualPrecisionOf(const Description& description) const {
    std::string text = description.precision != usualPrecision_ ? description.precision : "";
    const std::string& weights = description.weightPrecision;
    // Signed weights go with unsigned data as a matter of course.
    const bool goesWithoutSaying =
        description.precision.ends_with(weights) || (weights == usualWeightPrecision_ && weights.starts_with("float"));
    if (!weights.empty() && !goesWithoutSaying) {
        text += (text.empty() ? "" : ", ") + weights + " weights";
    }
    return shortened(text, 40);
}

void LayerCards::write(Box& box, LayerFacts& facts, const CardText& text,
                       const std::function<bool(ValueId)>& isFolded) const {
    const Layer& layer = layers_[box.layer];
    const Node& main = graph_[layer.main()];
    const std::vector<LayerWeight> weights = facts.weightOutlinesOf(box.layer);
    box.title = shortened(layerTitle(facts, box.layer, weights), 72);
    if (box.kind == BoxKind::Frame) {
        return;
    }
    const bool isNamed = main.scope->empty() || !moduleNameOf(graph_, layer).empty() || isAloneInScope(box.layer);
    Row caption{isNamed ? shortModuleName(main) : "", unusualPrecisionOf(describe(facts, box.layer, weights))};
    const std::string& moduleClass = main.details->moduleClass;
    if (!caption.label.empty() && !moduleClass.empty() && !moduleClass.starts_with(layer.parts[0].name)) {
        caption.label += " (" + shortened(moduleClass, 24) + ')';
    }
    if (!caption.label.empty() || !caption.text.empty()) {
        box.rows.push_back(std::move(caption));
    }
    // The title of a learned layer has its sizes. Plain arithmetic shows its constant operands.
    const bool isPlain = layer.family() == PartFamily::Other && layer.partOf(PartFamily::Normalization) == nullptr &&
                         layer.parts[0].kind == kindOf(main);
    const std::vector<InputRole> roles = isPlain ? rolesOf(main) : std::vector<InputRole>();
    std::vector<ValueId> operands;
    for (std::size_t i = 0; i < roles.size() && operands.size() < mostAxes; ++i) {
        if (roles[i] == InputRole::Data || roles[i] == InputRole::Operand || roles[i] == InputRole::Weight) {
            operands.push_back(main.inputs[i]);
        }
    }
    const auto hasRow = [&](ValueId input) { return std::ranges::count(operands, input) > 0 && isFolded(input); };
    std::ranges::move(text.rowsOf(main, hasRow), std::back_inserter(box.rows));
}

}  // namespace netloupe
