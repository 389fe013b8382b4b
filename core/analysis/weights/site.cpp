#include "core/analysis/weights/site.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/model/hashing.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe::weights {

namespace {

InputRole roleAt(const Node& node, std::size_t position) {
    return node.inputs.size() <= mostInputsWithRoles ? rolesOf(node)[position] : InputRole::Other;
}

}  // namespace

Site::Site(const Surroundings& surroundings, const Place& node, std::size_t position)
    : surroundings_(surroundings),
      place_(node),
      position_(position),
      role_(roleAt(surroundings.model[node.graph][node.node], position)) {}

TensorPtr Site::constant(ValueId value) const {
    TensorPtr tensor = value != noValue ? surroundings_.constantAt(Place::of(place_.graph, value)) : nullptr;
    if (tensor) {
        constantsKey_ = mixIn(constantsKey_, std::hash<const Value*>()(&model().definitionOf(graph()[value])));
    }
    return tensor;
}

TensorPtr Site::parameter(ValueId value) const {
    TensorPtr tensor = constant(value);
    if (value != noValue && !tensor) {
        throw Error(fmt::format("its real values depend on '{}', which is not stored",
                                shortened(valueTitle(graph(), value), 60)));
    }
    return tensor;
}

}  // namespace netloupe::weights
