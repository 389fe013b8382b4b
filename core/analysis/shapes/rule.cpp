#include "core/analysis/shapes/rule.h"

#include <vector>

namespace netloupe::shapes {

Rules allRules() {
    static const std::vector<Rule> rules = [] {
        std::vector<Rule> all;
        for (const Rules family :
             {elementwiseRules(), reducingRules(),   creatingRules(),    reshapingRules(), axisRules(),
              unbatchedRules(),   featureMapRules(), growingRules(),     blockRules(),     joiningRules(),
              sequenceRules(),    slicingRules(),    indexingRules(),    windowRules(),    resizingRules(),
              productRules(),     workRules(),       namedLayoutRules(), layerRules(),     attentionRules(),
              expertRules(),      quantizedRules(),  signalRules(),      imageRules(),     selectingRules(),
              trainingRules(),    featureRules(),    controlRules()}) {
            all.insert(all.end(), family.begin(), family.end());
        }
        return all;
    }();
    return rules;
}

}  // namespace netloupe::shapes
