#pragma once

#include <map>
#include <unordered_map>

#include "formats/pickle/checkpoint.h"
#include "formats/pytorch/tensors.h"

namespace netloupe::pytorch {

/// Tells what PyTorch would rebuild from the objects of one pickle.
class TensorObjects {
public:
    /// Both must outlive it.
    TensorObjects(Storages& storages, const Progress& progress) : storages_(storages), progress_(progress) {}

    /// For the tar layout, whose pickle names tensors and storages by a number alone.
    void addNumbered(std::int64_t number, StorageView view) { numbered_[number] = std::move(view); }

    /// Nothing unless it is a tensor.
    std::optional<pickle::Reading> read(const pickle::Object& object) { return read(object, 0); }

    /// Adds all the tensors of the pickle.
    void addTo(pickle::CheckpointReader& checkpoint, const pickle::Pickle& pickle, std::string prefix = {});

private:
    std::optional<pickle::Reading> read(const pickle::Object& object, int depth);
    std::optional<pickle::Reading> readCall(const pickle::Object& callee, const pickle::Object& arguments, int depth);
    std::optional<pickle::Reading> readSubclass(const pickle::Object& arguments, int depth);
    /// Null unless the object is a tensor without any wrapper.
    TensorPtr plainTensorIn(const pickle::Object& object);
    std::optional<Value> viewIn(std::string_view function, const pickle::Object& arguments);
    Quantization quantizationIn(const pickle::Object& scheme);
    std::optional<StorageView> storageIn(const pickle::Object& object);
    std::optional<StorageView> storageSavedIn(const pickle::Object& bytes);

    Storages& storages_;
    const Progress& progress_;
    std::map<std::int64_t, StorageView> numbered_;
    std::unordered_map<const pickle::Object*, std::optional<StorageView>> saved_;
};

}  // namespace netloupe::pytorch
