#include "core/analysis/shapes/call.h"

namespace netloupe::shapes {

namespace {

/// The second input holds the targets, and the second output has a figure for each score.
void loss(Call& call) {
    call.output(1).shape = call.subject().shape;
    call.output().shape = call.flag("for_each_target") ? call.input(1).shape : Extents();
}

/// After a rate and a count come the tensors, their gradients and their states. The results leave out the gradients.
void optimizerStep(Call& call) {
    need(call.inputCount() > call.outputCount() + 2);
    const std::size_t tensors = call.inputCount() - call.outputCount() - 2;
    for (std::size_t i = 0; i < call.outputCount(); ++i) {
        call.output(i).shape = call.input(2 + (i < tensors ? i : i + tensors)).shape;
    }
}

}  // namespace

Rules trainingRules() {
    static constexpr Rule rules[] = {
        {"loss", loss, "for_each_target"},
        {"optimizer_step", optimizerStep},
    };
    return rules;
}

}  // namespace netloupe::shapes
