#pragma once

#include "core/model/graph.h"
#include "formats/building/data_problems.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mnn {

/// Finds the tensors that one operator holds in its parameters or in the external file.
class WeightReader {
public:
    /// `takesWeightsAsInputs` tells an operator without weights from one whose weights have been removed.
    WeightReader(const FlatTable& op, std::string_view type, bool takesWeightsAsInputs, const Source& file,
                 DataProblems& problems, const Place& place);

    Tensor blob(const FlatTable& table);
    /// For a field that the schema marks as a weight. Nothing if the operator has no such weight.
    std::optional<Value> weight(const FlatTable& owner, const FlatField& field);

private:
    /// Part `index` of a table's external data, as a tensor of one axis; nothing if there is no such part.
    std::optional<Tensor> externalPart(const FlatTable& owner, std::size_t index, ElementType type,
                                       ByteRange* bytes = nullptr);
    std::optional<Tensor> plain(const FlatTable& owner, const FlatField& field);
    std::optional<Tensor> packed(const FlatTable& owner);
    std::optional<Value> kernel(const FlatTable& owner, const FlatField& field);
    std::optional<Tensor> bias(const FlatTable& owner, const FlatField& field);
    void shapeKernel(Tensor& tensor, const FlatTable& owner) const;

    FlatTable op_;
    std::string_view type_;
    bool mayBeStripped_;
    const Source& file_;
    DataProblems& problems_;
    Place place_;
};

}  // namespace netloupe::mnn
