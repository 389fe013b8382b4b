#include "formats/arrays/numpy_data.h"

#include <charconv>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/encodings.h"

namespace netloupe {
namespace {

struct ArrayType {
    bool isBigEndian = false;
    char kind = 0;
    /// In bytes, but for kind 'U' in characters.
    std::uint32_t size = 0;

    explicit ArrayType(std::string_view text) : isBigEndian(text.starts_with('>')) {
        text.remove_prefix(std::min(text.find_first_not_of("<>|="), text.size()));
        if (!text.empty()) {
            kind = text[0];
            std::from_chars(text.data() + 1, text.data() + text.size(), size);
        }
    }
    std::uint64_t width() const { return std::uint64_t{size} * (kind == 'U' ? 4 : 1); }
};

/// Strings of a fixed length, padded with zeros.
class PaddedStringReader : public TensorReader {
public:
    PaddedStringReader(ByteRange bytes, ArrayType descriptor, ArrayLayout layout)
        : bytes_(std::move(bytes)), descriptor_(descriptor), layout_(std::move(layout)) {}

    void readStrings(std::uint64_t first, std::span<std::string> out) override {
        for (std::string& text : out) {
            const ByteRange stored = bytes_.slice(positionOf(first++) * descriptor_.width(), descriptor_.width());
            text = descriptor_.kind == 'U' ? decoded(stored) : stored.readAll();
            text.erase(text.find_last_not_of('\0') + 1);
        }
    }

private:
    std::uint64_t positionOf(std::uint64_t element) const {
        std::uint64_t position = 0;
        for (std::size_t axis = layout_.shape.size(); axis-- > 0; element /= layout_.shape[axis]) {
            position += element % layout_.shape[axis] * layout_.strides[axis];
        }
        return position;
    }

    std::string decoded(const ByteRange& stored) const {
        std::u32string characters(descriptor_.size, 0);
        stored.read(0, std::as_writable_bytes(std::span(characters)));
        for (char32_t& character : characters) {
            character = descriptor_.isBigEndian ? __builtin_bswap32(character) : character;
        }
        return utf8Of(characters);
    }

    ByteRange bytes_;
    ArrayType descriptor_;
    ArrayLayout layout_;
};

}  // namespace

DataType numpyType(std::string_view descriptor) {
    const ArrayType parts(descriptor);
    switch (parts.kind) {
        case 'b': return ElementType::Bool;
        case 'S':
        case 'U': return ElementType::String;
        case 'i': return dataTypeNamed(fmt::format("int{}", 8 * parts.width()));
        case 'u': return dataTypeNamed(fmt::format("uint{}", 8 * parts.width()));
        case 'f':
            // Of the small floats of ml_dtypes, only this one calls itself a float; the others are "<V1".
            return parts.width() == 1 ? ElementType::Float8E5M2
                                      : dataTypeNamed(fmt::format("float{}", 8 * parts.width()));
        case 'c': return dataTypeNamed(fmt::format("complex{}", 8 * parts.width()));
        case 'M':
        case 'm': return ElementType::Int64;
        case 'O': return DataType::foreign("object");
        default: return DataType::foreign(shortened(descriptor, 200));
    }
}

bool isObjectType(std::string_view descriptor) {
    return ArrayType(descriptor).kind == 'O';
}

std::uint64_t numpyWidth(std::string_view descriptor) {
    return ArrayType(descriptor).width();
}

std::uint64_t bytesFor(std::span<const std::int64_t> shape, std::uint64_t width) {
    const std::optional<std::uint64_t> count = elementCountOf(shape);
    if (!count || shape.size() > mostAxes || (width > 0 && *count > UINT64_MAX / 4 / width)) {
        throw FormatError("its shape has a negative size, or too many axes or elements");
    }
    return *count * width;
}

ArrayLayout ArrayLayout::of(std::vector<std::int64_t> shape, bool columnMajor) {
    if (columnMajor) {
        return {shape, columnMajorStrides(shape)};
    }
    const std::vector<std::int64_t> reversed = columnMajorStrides(std::vector(shape.rbegin(), shape.rend()));
    return {std::move(shape), {reversed.rbegin(), reversed.rend()}};
}

Tensor numpyTensor(std::string_view descriptor, const ArrayLayout& layout, const ByteRange& bytes) {
    const ArrayType parts(descriptor);
    Tensor tensor;
    tensor.dtype = numpyType(descriptor);
    tensor.shape = layout.shape;
    tensor.storedBytes = bytes.size();
    if (parts.kind == 'M' || parts.kind == 'm') {
        tensor.encoding = (parts.kind == 'M' ? "datetime64" : "timedelta64") +
                          shortened(descriptor.substr(std::min(descriptor.find('['), descriptor.size())), 20);
    }
    if (tensor.dtype == ElementType::String) {
        if (parts.width() > 0 && bytes.size() / parts.width() < tensor.elementCount()) {
            tensor.setProblem(DataState::Missing, "the file holds fewer strings than its shape calls for");
        } else if (checkExpansion(tensor)) {
            tensor.setData([bytes, parts, layout](const std::stop_token&) {
                return std::make_unique<PaddedStringReader>(bytes, parts, layout);
            });
        }
        return tensor;
    }
    attachPlainData(tensor, bytes);
    if (tensor.state == DataState::Present) {
        attachStridedData(tensor, bytes, layout.strides);
    }
    if (tensor.state == DataState::Present && parts.isBigEndian) {
        tensor.setData(byteSwappedData(tensor.dtype.element, tensor.data));
    }
    return tensor;
}

}  // namespace netloupe
