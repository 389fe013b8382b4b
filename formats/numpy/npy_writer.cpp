#include "formats/numpy/npy_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/tensor/elements.h"

namespace netloupe::numpy {
namespace {

void writeHeader(const Tensor& tensor, char kind, std::size_t width, const ByteSink& write) {
    constexpr std::size_t prefixSize = 10;
    if (tensor.shape.size() > mostAxes) {
        throw Error("NumPy holds no tensor of more than 64 axes");
    }
    std::string header = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                     width == 1 || kind == 'S' ? '|' : '<', kind, width, fmt::join(tensor.shape, ", "),
                                     tensor.shape.size() == 1 ? "," : "");
    header.append(63 - (prefixSize + header.size()) % 64, ' ').append("\n");
    header = std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header.size() % 256) +
             static_cast<char>(header.size() / 256) + header;
    write(std::as_bytes(std::span(header)));
}

void writeStrings(const Tensor& tensor, const ByteSink& write, const Progress& progress) {
    std::vector<std::string> strings(tensor.elementCount());
    tensor.open(progress.stop)->readStrings(0, strings);
    std::size_t width = 1;
    for (const std::string& text : strings) {
        width = std::max(width, text.size());
    }
    writeHeader(tensor, 'S', width, write);
    for (std::string text : strings) {
        throwIfCancelled(progress.stop);
        text.resize(width);
        write(std::as_bytes(std::span(text)));
    }
}

}  // namespace

void writeNpy(const Tensor& tensor, const ByteSink& write, const Progress& progress) {
    const ElementType type = tensor.dtype.element;
    if (type == ElementType::String && tensor.state == DataState::Present) {
        writeStrings(tensor, write, progress);
        return;
    }
    NumberReader reader(tensor, progress.stop);
    const bool widened = kindOf(type) == ElementKind::Float && (bitsOf(type) < 16 || type == ElementType::BFloat16);
    constexpr std::string_view kindCodes = "?biufc";
    writeHeader(tensor, kindCodes[static_cast<std::size_t>(kindOf(type))], widened ? sizeof(float) : widthOf(type),
                write);
    forEachChunk(tensor.elementCount(), progress, [&](std::uint64_t first, std::size_t count) {
        const std::span<const double> numbers = reader.read(first, count);
        if (widened) {
            const std::vector<float> floats(numbers.begin(), numbers.end());
            write(std::as_bytes(std::span(floats)));
        } else {
            write(reader.elements());
        }
    });
}

}  // namespace netloupe::numpy
