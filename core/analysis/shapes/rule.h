#pragma once

#include <span>
#include <string_view>

namespace netloupe::shapes {

class Call;

/// One way to work out shapes and costs, which the operators of all formats share.
struct Rule {
    std::string_view name;
    /// Fills in the outputs, which start with the subject's dtype and no shape.
    void (*apply)(Call&) = nullptr;
    /// All that it reads, beyond those of any rule, separated by spaces.
    std::string_view arguments;
    /// It holds even for a node whose parameters could not be read.
    bool ignoresParameters = false;
};

using Rules = std::span<const Rule>;

Rules elementwiseRules();
Rules reducingRules();
Rules creatingRules();
Rules reshapingRules();
Rules axisRules();
Rules unbatchedRules();
Rules featureMapRules();
Rules growingRules();
Rules blockRules();
Rules joiningRules();
Rules sequenceRules();
Rules slicingRules();
Rules indexingRules();
Rules windowRules();
Rules resizingRules();
Rules productRules();
Rules workRules();
Rules namedLayoutRules();
Rules layerRules();
Rules attentionRules();
Rules expertRules();
Rules quantizedRules();
Rules signalRules();
Rules imageRules();
Rules selectingRules();
Rules trainingRules();
Rules featureRules();
Rules controlRules();

Rules allRules();

}  // namespace netloupe::shapes
