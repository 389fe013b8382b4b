#include "formats/numpy/array_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/arrays/numpy_data.h"
#include "formats/binary/paged_bytes.h"
#include "formats/json/json_document.h"
#include "formats/numpy/python_literal.h"
#include "formats/numpy/record_arrays.h"

namespace netloupe::numpy {

ArrayFile readArrayFile(const ByteRange& file) {
    constexpr std::uint64_t longestHeader = 1U << 20U;
    PagedBytes bytes(file);
    if (file.head(arrayMark.size()) != arrayMark) {
        throw FormatError(file.offset(), "it lacks the mark of a .npy file");
    }
    const auto major = bytes.scalar<std::uint8_t>(6, "the version");
    const std::uint64_t start = major == 1 ? 10 : 12;
    const std::uint64_t size =
        major == 1 ? bytes.scalar<std::uint16_t>(8, "the header") : bytes.scalar<std::uint32_t>(8, "the header");
    if (size > longestHeader) {
        bytes.fail(8, "its header is larger than 1 MiB");
    }
    const std::string literal = bytes.text(start, size, "the header");
    ArrayFile array{.data = file.from(start + size),
                    .version = fmt::format("{}.{}", major, bytes.scalar<std::uint8_t>(7, "the version"))};
    try {
        readJson(ByteRange::holding(asJson(literal)), [&](const JsonValue& header) {
            const auto layout = ArrayLayout::of(integersIn(header.at("shape")), header.at("fortran_order").get<bool>());
            if (header.at("descr").is_array()) {
                readRecords(array, header["descr"], layout);
                return;
            }
            const std::string descriptor = header["descr"].get<std::string>();
            array.isPickled = isObjectType(descriptor);
            array.neededBytes = bytesFor(layout.shape, numpyWidth(descriptor));
            array.tensor =
                numpyTensor(descriptor, layout, array.data.slice(0, std::min(array.neededBytes, array.data.size())));
        });
    } catch (const FormatError&) {
        bytes.fail(start, "its header describes no array: " +
                              shortened(literal.substr(0, literal.find_last_not_of(" \n") + 1), 120));
    }
    return array;
}

}  // namespace netloupe::numpy
