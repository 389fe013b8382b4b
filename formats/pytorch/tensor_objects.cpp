#include "formats/pytorch/tensor_objects.h"

#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/pickle/arrays.h"
#include "formats/pickle/object_text.h"
#include "formats/pytorch/legacy_file.h"
#include "formats/pytorch/pending_signs.h"
#include "formats/pytorch/sparse_tensors.h"
#include "formats/pytorch/subclasses.h"

namespace netloupe::pytorch {

namespace {

using pickle::Object;
using pickle::Reading;

/// Parameters, subclasses and sparse tensors are made of other tensors.
constexpr int deepestWrapping = 8;

/// The ID of a storage is ("storage", class, key, device, size), and in old files then (key, offset, size) of a part.
std::optional<StorageView> storageNamedBy(const Object& reference) {
    const Object& id = reference.item(0);
    if (reference.kind != Object::Persistent || id.item(0).text != "storage") {
        return std::nullopt;
    }
    const Object& part = id.item(5);
    return StorageView{pickle::keyTextOf(id.item(2), 1000),
                       dtypeCalled(id.item(1).shortClassName()),
                       part.item(1).integer,
                       {part ? part.item(2).integer : id.item(4).integer},
                       {1}};
}

std::optional<Reading> readingOf(std::optional<Value> value) {
    return value ? std::optional(Reading{std::move(value)}) : std::nullopt;
}

std::optional<Reading> withState(std::optional<Reading> reading, const Object& state) {
    if (reading && state) {
        reading->states.push_back(&state);
    }
    return reading;
}

}  // namespace

void TensorObjects::addTo(pickle::CheckpointReader& checkpoint, const pickle::Pickle& pickle, std::string prefix) {
    checkpoint.add(
        pickle, [this](const Object& object) { return read(object); }, std::move(prefix));
}

std::optional<Reading> TensorObjects::read(const Object& object, int depth) {
    if (const std::optional<StorageView> storage = storageIn(object)) {
        return Reading{Value::holding(storages_.tensorOf(*storage))};
    }
    if (const Object& id = object.item(0); object.kind == Object::Persistent && id.item(0).text == "reduce_package") {
        // (mark, number, function, arguments), of which the first holds the attributes of a torch.fx module.
        return Reading{.states = {&id.item(3).item(0)}};
    }
    if (object.kind != Object::Call || depth > deepestWrapping) {
        return std::nullopt;
    }
    const std::string_view type = object.className();
    if (type == "torch.nn.parameter.Parameter" || type == "torch.autograd.variable.Variable") {
        // Early releases pickled these as any other object, with the tensor first.
        return read(object.argument(0).kind > Object::Dict ? object.argument(0) : object.stateOrNone().item(0),
                    depth + 1);
    }
    return readCall(*object.callee, *object.arguments, depth);
}

std::optional<Reading> TensorObjects::readCall(const Object& callee, const Object& arguments, int depth) {
    if (!callee.className().starts_with("torch.") || depth > deepestWrapping) {
        return std::nullopt;
    }
    const std::string_view function = callee.shortClassName();
    if (function.starts_with("_rebuild_parameter")) {
        return withState(read(arguments.item(0), depth + 1), arguments.item(3));
    }
    if (function == "_rebuild_device_tensor_from_cpu_tensor") {
        return read(arguments.item(0), depth + 1);
    }
    if (function == "_rebuild_device_tensor_from_numpy" || function == "_rebuild_xla_tensor") {
        return readingOf(pickle::numpyValueOf(arguments.item(0)));
    }
    if (function.starts_with("_rebuild_from_type")) {
        return readSubclass(arguments, depth);
    }
    if (function == "_rebuild_meta_tensor_no_storage") {
        const DataType type = dtypeCalled(arguments.item(0).shortClassName());
        return Reading{
            Value::holding(storages_.tensorOf({"no storage", type, 0, pickle::shapeIn(arguments.item(1)), {}}))};
    }
    if (function == "_rebuild_sparse_tensor" || function == "_rebuild_sparse_csr_tensor") {
        return readingOf(sparseValueOf(arguments.item(0), arguments.item(1),
                                       [&](const Object& part) { return plainTensorIn(part); }));
    }
    return readingOf(viewIn(function, arguments));
}

// The arguments are (function, class, the function's arguments, state).
std::optional<Reading> TensorObjects::readSubclass(const Object& arguments, int depth) {
    const Object& function = arguments.item(0);
    const Subclass subclass{arguments.item(1).className(), arguments.item(2), arguments.item(3)};
    std::optional<Reading> reading;
    if (function.shortClassName() == "_rebuild_wrapper_subclass") {
        reading = readWrapper(subclass, [&](const Object& inner) { return read(inner, depth + 2); });
    } else {
        reading = withState(readCall(function, subclass.arguments, depth + 1), subclass.state);
    }
    if (reading && reading->value && subclass.name != "torch.Tensor") {
        Attributes& metadata = reading->value->details.edit().metadata;
        std::erase_if(metadata, [](const Attribute& attribute) { return attribute.name == "class"; });
        metadata.insert(metadata.begin(), {"class", {TypeName{shortened(subclass.name, 200)}}});
    }
    return reading;
}

TensorPtr TensorObjects::plainTensorIn(const Object& object) {
    if (object.kind == Object::Call && object.shortClassName().starts_with("_rebuild_tensor")) {
        const std::optional<Value> value = viewIn(object.shortClassName(), *object.arguments);
        return value ? value->tensor : nullptr;
    }
    const std::optional<StorageView> numbered = storageIn(object);
    return numbered ? storages_.tensorOf(*numbered) : nullptr;
}

// The arguments start with (storage, offset, shape, strides).
std::optional<Value> TensorObjects::viewIn(std::string_view function, const Object& arguments) {
    const bool isQuantized = function == "_rebuild_qtensor";
    std::optional<StorageView> view =
        isQuantized || function.starts_with("_rebuild_tensor") ? storageIn(arguments.item(0)) : std::nullopt;
    if (!view) {
        return std::nullopt;
    }
    const bool hasOwnType = function == "_rebuild_tensor_v3";
    if (hasOwnType) {
        view->dtype = dtypeCalled(arguments.item(6).shortClassName());
    }
    view->offset = static_cast<std::int64_t>(static_cast<std::uint64_t>(view->offset) + arguments.item(1).integer);
    view->shape = pickle::shapeIn(arguments.item(2));
    view->strides = pickle::shapeIn(arguments.item(3));
    const Object& flags = arguments.item(hasOwnType ? 7 : 6);
    const PendingSigns signs{flags.member("neg").integer != 0, flags.member("conj").integer != 0};
    Value value = Value::holding(withSignsApplied(storages_.tensorOf(*view), signs));
    if (isQuantized) {
        value.details.edit().quantization = std::make_shared<const Quantization>(quantizationIn(arguments.item(4)));
    }
    return value;
}

// (scheme, scale, zero point), or (scheme, scales, zero points, axis).
Quantization TensorObjects::quantizationIn(const Object& scheme) {
    const auto part = [&](const Object& stored) {
        if (TensorPtr tensor = plainTensorIn(stored)) {
            return tensor;
        }
        std::vector<double> numbers;
        for (const Object* number : stored.isSequence() ? stored.items : std::vector{&stored}) {
            numbers.push_back(number->kind == Object::Real ? number->real : static_cast<double>(number->integer));
        }
        return vectorOf(ElementType::Float64, numbers);
    };
    return {.scales = part(scheme.item(1)),
            .zeroPoints = part(scheme.item(2)),
            .axis = scheme.item(3) ? std::optional(scheme.item(3).integer) : std::nullopt};
}

std::optional<StorageView> TensorObjects::storageIn(const Object& object) {
    if (object.kind == Object::Call && object.className() == "torch.storage._load_from_bytes") {
        return storageSavedIn(object.argument(0));
    }
    const Object& id = object.item(0);
    if (object.kind == Object::Persistent && !id.isSequence()) {
        const auto found = numbered_.find(parseNumber<std::int64_t>(id.text).value_or(id.integer));
        return found != numbered_.end() ? std::optional(found->second) : std::nullopt;
    }
    return storageNamedBy(object);
}

std::optional<StorageView> TensorObjects::storageSavedIn(const Object& bytes) {
    const auto [entry, isNew] = saved_.try_emplace(&bytes);
    std::optional<StorageView>& view = entry->second;
    if (isNew && isLegacyFile(bytes.bytes.head(32))) {
        const LegacyFile file = readLegacyFile(bytes.bytes, {progress_.stop, {}});
        view = storageNamedBy(*file.content.root);
        if (view) {
            // Its own key is an address in memory, which another storage can have had too.
            const auto stored =
                file.storages.find(std::exchange(view->key, "saved " + std::to_string(storages_.count())));
            if (stored != file.storages.end()) {
                storages_.add(view->key, stored->second);
            } else {
                view->key = "no storage";
            }
        }
    }
    return view;
}

}  // namespace netloupe::pytorch
