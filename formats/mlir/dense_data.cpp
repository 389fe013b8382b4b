#include "formats/mlir/dense_data.h"

#include "core/model/errors.h"
#include "core/model/progress.h"
#include "core/tensor/repeated_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/plain_text.h"
#include "formats/binary/bit_fields.h"
#include "formats/mlir/number_bytes.h"
#include "formats/mlir/tokens.h"
#include "formats/mlir/types.h"

namespace netloupe::mlir {
namespace {

Tensor emptyTensorOf(const ValueType& type) {
    return {.dtype = type.dtype, .shape = type.shape ? sizesIn(*type.shape) : std::vector<std::int64_t>{-1}};
}

/// The items of a list at any depth, in order.
void forEachLiteral(std::string_view content, const std::function<void(std::string_view)>& visit) {
    for (TextCursor text(content, "//"); !text.atEnd();) {
        if (std::string_view("[](),").find(text.next()) != std::string_view::npos) {
            text.take(1);
        } else {
            visit(text.isAt("\"") ? text.takeQuoted() : text.takeNumber());
        }
    }
}

TensorData parsedElements(std::string_view content, ElementType type, std::uint64_t count,
                          const std::stop_token& stop) {
    std::string bytes;
    std::vector<std::string> texts;
    forEachLiteral(content, [&](std::string_view literal) {
        throwIfCancelled(stop);
        if (type == ElementType::String) {
            texts.push_back(unquoted(literal));
        } else {
            appendElement(bytes, literal, type);
        }
    });
    if (type == ElementType::String ? texts.size() != count : bytes.size() != count * widthOf(type)) {
        throw Error("its elements do not fit its shape");
    }
    if (type == ElementType::String) {
        return stringData(std::move(texts));
    }
    Tensor flat{.dtype = type, .shape = {static_cast<std::int64_t>(count)}};
    attachUnpackedData(flat, ByteRange::holding(std::move(bytes)));
    return flat.data;
}

/// One element may stand for all, and truth values may be single bits.
void attachSpelledBytes(Tensor& tensor, const ByteRange& bytes) {
    const ElementType type = tensor.dtype.element;
    const std::uint64_t count = tensor.elementCount();
    if (type == ElementType::Bool && count > 1 && bytes.size() == (count + 7) / 8) {
        tensor.storedBytes = bytes.size();
        tensor.setData(bitFieldData<std::uint8_t>(bytes, 1, 0));
    } else if (count > 1 && bytes.size() == widthOf(type)) {
        Tensor one{.dtype = type};
        attachUnpackedData(one, bytes);
        tensor.storedBytes = bytes.size();
        attachRepeatedData(tensor, one.data, 1);
    } else if (bytes.size() == packedSize(type, count)) {
        attachPlainData(tensor, bytes);
    } else {
        attachUnpackedData(tensor, bytes);
    }
}

void attachContent(Tensor& tensor, std::string_view content, const Definitions& definitions) {
    constexpr std::size_t mostParsedAtOnce = 1024;
    const ElementType type = tensor.dtype.element;
    const std::uint64_t count = tensor.elementCount();
    if (content.starts_with("\"0x") && type != ElementType::String) {
        attachSpelledBytes(tensor, bytesSpelledBy(definitions.rangeOf(content.substr(3, content.rfind('"') - 3))));
    } else if (count > 1 && !content.starts_with('[')) {
        tensor.storedBytes = widthOf(type);
        attachRepeatedData(tensor, parsedElements(content, type, 1, {}), 1);
    } else if (content.size() <= mostParsedAtOnce || content.size() < count) {
        tensor.storedBytes = packedSize(type, count);
        tensor.setData(parsedElements(content, type, count, {}));
    } else {
        tensor.storedBytes = packedSize(type, count);
        tensor.setData([text = definitions.rangeOf(content), type, count](const std::stop_token& stop) {
            return parsedElements(text.readAll(), type, count, stop)(stop);
        });
    }
}

}  // namespace

TensorPtr denseTensor(std::string_view content, const ValueType& type, const Definitions& definitions) {
    Tensor tensor = emptyTensorOf(type);
    try {
        if (checkDecodable(tensor)) {
            attachContent(tensor, withoutLeadingSpace(content), definitions);
        }
    } catch (const Error& error) {
        tensor.setProblem(DataState::Missing, error.what());
    }
    return std::make_shared<const Tensor>(std::move(tensor));
}

TensorPtr resourceTensor(std::string_view name, const ValueType& type, const Definitions& definitions) {
    // "0x", and four bytes that give an alignment.
    constexpr std::size_t prefixSize = 10;
    Tensor tensor = emptyTensorOf(type);
    const auto found = definitions.resources.find(name);
    if (found == definitions.resources.end() || found->second.size() < prefixSize) {
        tensor.setProblem(DataState::Missing, "it was left out when the text was printed");
    } else if (checkDecodable(tensor)) {
        tensor.name = name;
        attachSpelledBytes(tensor, bytesSpelledBy(definitions.rangeOf(found->second.substr(prefixSize))));
    }
    return std::make_shared<const Tensor>(std::move(tensor));
}

}  // namespace netloupe::mlir
