#include "formats/pytorch/tensors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/errors.h"
#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/arrays/numpy_data.h"

namespace netloupe::pytorch {

namespace {

/// Quantised types that have several elements in a byte. Unknown for any other.
ElementType packedCodesOf(const DataType& type) {
    if (type.name() == "quint4x2") {
        return ElementType::UInt4;
    }
    return type.name() == "quint2x4" ? ElementType::UInt2 : ElementType::Unknown;
}

void attachPackedCodes(Tensor& tensor, ElementType codes, const StorageView& view, const ByteRange& storage) {
    tensor.dtype = codes;
    if (view.offset != 0 || view.strides != ArrayLayout::of(view.shape, false).strides) {
        tensor.setProblem(DataState::Unsupported, "it is a view of packed elements");
    } else {
        attachPlainData(tensor, storage.slice(0, std::min(storage.size(), packedSize(codes, tensor.elementCount()))));
    }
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
    const auto found = bytes_.find(view.key);
    // The key can be long, so a storage is told by where it is kept.
    const void* const storage = found != bytes_.end() ? &found->second : nullptr;
    TensorPtr& known = tensors_[fmt::format("{} {} {} / {} / {}", view.dtype.name(), view.offset,
                                            fmt::join(view.shape, " "), fmt::join(view.strides, " "), storage)];
    if (known && storage != nullptr) {
        return known;
    }
    Tensor tensor{.dtype = view.dtype, .shape = view.shape};
    const std::uint64_t width = storedWidthOf(view.dtype);
    if (found == bytes_.end() || view.offset < 0 ||
        static_cast<std::uint64_t>(view.offset) > found->second.size() / width) {
        tensor.setProblem(DataState::Missing, "its data is not in the file");
    } else if (const ElementType codes = packedCodesOf(view.dtype); codes != ElementType::Unknown) {
        attachPackedCodes(tensor, codes, view, found->second);
    } else {
        attachStridedData(tensor, found->second.from(view.offset * width), view.strides);
    }
    if (isBigEndian_ && tensor.state == DataState::Present) {
        tensor.setData(byteSwappedData(tensor.dtype.element, tensor.data));
    }
    return known = std::make_shared<const Tensor>(std::move(tensor));
}

std::size_t storedWidthOf(const DataType& type) {
    return std::max<std::size_t>(widthOf(type.element), 1);
}

}  // namespace netloupe::pytorch
