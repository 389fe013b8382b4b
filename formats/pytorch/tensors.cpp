#include "formats/pytorch/tensors.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/pickle/arrays.h"

namespace netloupe::pytorch {
namespace {

using pickle::Object;

bool isStorage(const Object& object) {
    return object.kind == Object::Persistent && object.item(0).item(0).text == "storage";
}

/// The ID of a storage is ("storage", class, key, device, size), and in old files then (key, offset, size) of a part.
StorageView wholeOf(const Object& storage) {
    const Object& id = storage.item(0);
    const Object& part = id.item(5);
    return {id.item(2).text,
            dtypeCalled(id.item(1).shortClassName()),
            part.item(1).integer,
            {part ? part.item(2).integer : id.item(4).integer},
            {1}};
}

}  // namespace

DataType dtypeCalled(std::string_view name) {
    using enum ElementType;
    static const std::map<std::string_view, ElementType> own{{"half", Float16},
                                                             {"float", Float32},
                                                             {"double", Float64},
                                                             {"byte", UInt8},
                                                             {"untyped", UInt8},
                                                             {"char", Int8},
                                                             {"short", Int16},
                                                             {"int", Int32},
                                                             {"long", Int64},
                                                             {"complexfloat", Complex64},
                                                             {"complexdouble", Complex128},
                                                             {"qint8", Int8},
                                                             {"quint8", UInt8},
                                                             {"qint32", Int32},
                                                             {"float8e8m0fnu", Float8E8M0}};
    std::string word = lowerCase(name.substr(0, std::min<std::size_t>(name.rfind("Storage"), 60)));
    std::erase(word, '_');
    const auto found = own.find(word);
    return found != own.end() ? found->second : dataTypeNamed(word);
}

TensorPtr Storages::tensorOf(const StorageView& view) {
    if (view.shape.size() > mostAxes || view.strides.size() > mostAxes || view.key.size() > 1024) {
        throw FormatError("a tensor has more than " + counted(mostAxes, "dimension") + ", or an overlong key");
    }
    TensorPtr& known = tensors_[fmt::format("{} {} {} / {} / {}", view.dtype.name(), view.offset,
                                            fmt::join(view.shape, " "), fmt::join(view.strides, " "), view.key)];
    if (known) {
        return known;
    }
    Tensor tensor{.dtype = view.dtype, .shape = view.shape};
    const auto found = bytes_.find(view.key);
    const std::uint64_t width = std::max<std::size_t>(widthOf(view.dtype.element), 1);
    if (found == bytes_.end() || view.offset < 0 ||
        static_cast<std::uint64_t>(view.offset) > found->second.size() / width) {
        tensor.setProblem(DataState::Missing, "its data is not in the file");
    } else {
        attachStridedData(tensor, found->second.from(view.offset * width), view.strides);
    }
    if (isBigEndian_ && tensor.state == DataState::Present) {
        tensor.setData(byteSwappedData(tensor.dtype.element, tensor.data));
    }
    return known = std::make_shared<const Tensor>(std::move(tensor));
}

std::optional<Value> Storages::plainValueOf(const Object& object) {
    if (isStorage(object)) {
        return Value::holding(tensorOf(wholeOf(object)));
    }
    const Object* callee = object.callee;
    const Object* arguments = object.arguments;
    // Parameters and subclasses are wrappers around the call that makes the tensor.
    for (int depth = 0; depth < 4 && callee != nullptr && arguments != nullptr; ++depth) {
        const std::string_view function = callee->className().starts_with("torch.") ? callee->shortClassName() : "";
        const auto argument = [&](std::size_t index) -> const Object& { return arguments->item(index); };
        if (function.starts_with("_rebuild_parameter") || function == "Parameter" ||
            function == "_rebuild_device_tensor_from_cpu_tensor") {
            callee = argument(0).callee;
            arguments = argument(0).arguments;
        } else if (function.starts_with("_rebuild_from_type")) {
            callee = &argument(0);
            arguments = &argument(2);
        } else if (function == "_rebuild_meta_tensor_no_storage") {
            return Value::holding(
                tensorOf({"no storage", dtypeCalled(argument(0).shortClassName()), 0, argument(1).integers(), {}}));
        } else if ((function.starts_with("_rebuild_tensor") || function == "_rebuild_qtensor") &&
                   isStorage(argument(0))) {
            const StorageView whole = wholeOf(argument(0));
            const bool hasOwnType = function == "_rebuild_tensor_v3";
            const auto offset =
                static_cast<std::int64_t>(static_cast<std::uint64_t>(whole.offset) + argument(1).integer);
            Value value = Value::holding(
                tensorOf({whole.key, hasOwnType ? dtypeCalled(argument(6).shortClassName()) : whole.dtype, offset,
                          argument(2).integers(), argument(3).integers()}));
            if (const Object& marks = argument(hasOwnType ? 7 : 6);
                marks.member("conj").integer != 0 || marks.member("neg").integer != 0) {
                const auto marked = std::make_shared<Tensor>(*value.tensor);
                marked->setProblem(DataState::Unsupported, "it is stored with a pending negation or conjugation");
                value.tensor = marked;
            }
            return value;
        } else {
            break;
        }
    }
    return pickle::numpyValueOf(object);
}

std::optional<Value> Storages::valueOf(const Object& object) {
    std::optional<Value> value = plainValueOf(object);
    if (value && object.shortClassName() == "_rebuild_qtensor") {
        // (scheme, scale, zero point), or (scheme, scales, zero points, axis).
        const Object& scheme = object.argument(4);
        const auto part = [&](const Object& stored) {
            const std::optional<Value> tensor = plainValueOf(stored);
            std::vector<double> numbers;
            for (const Object* number : stored.isSequence() ? stored.items : std::vector{&stored}) {
                numbers.push_back(number->kind == Object::Real ? number->real : static_cast<double>(number->integer));
            }
            return tensor ? tensor->tensor : vectorOf(ElementType::Float64, numbers);
        };
        value->details.edit().quantization = std::make_shared<const Quantization>(
            Quantization{.scales = part(scheme.item(1)),
                         .zeroPoints = part(scheme.item(2)),
                         .axis = scheme.item(3) ? std::optional(scheme.item(3).integer) : std::nullopt});
    }
    return value;
}

}  // namespace netloupe::pytorch
