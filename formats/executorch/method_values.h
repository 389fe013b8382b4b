#pragma once

#include "formats/building/graph_draft.h"
#include "formats/executorch/program_data.h"
#include "formats/pytorch/operators.h"

namespace netloupe::executorch {

/// The values of one method, by their numbers. Tensors, and numbers that an instruction computes, flow along edges.
class MethodValues {
public:
    MethodValues(GraphDraft& draft, const FlatTable& method, ProgramData& data)
        : draft_(draft), values_(method.vector("values")), data_(data) {}

    /// The value's own number, or those of a list's items.
    std::vector<std::int64_t> itemsOf(std::int64_t number) const;
    bool flows(std::int64_t number) const;
    /// Whether it has elements at this point of the method.
    bool isDefined(std::int64_t number) const;
    pytorch::ArgumentKind kindOf(std::int64_t number) const;
    /// In a list, what flows shows as its name.
    AttributeValue constantAt(std::int64_t number) const;

    ValueId read(std::int64_t number);
    /// A new value, which the number means from now on.
    ValueId write(std::int64_t number);

private:
    FlatTable contentAt(std::int64_t number) const { return values_.table(number).table("content"); }
    Value describe(std::int64_t number) const;

    GraphDraft& draft_;
    FlatVector values_;
    ProgramData& data_;
};

}  // namespace netloupe::executorch
