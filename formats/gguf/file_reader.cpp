#include "formats/gguf/file_reader.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/gguf/header_reader.h"
#include "formats/gguf/tensor_types.h"
#include "formats/weights/weight_files.h"

namespace netloupe::gguf {
namespace {

struct TensorEntry {
    Tensor tensor;
    std::uint32_t type = 0;
    std::uint64_t offset = 0;
};

TensorEntry readEntry(HeaderReader& header) {
    TensorEntry entry{{.name = header.text()}};
    const auto rank = header.number<std::uint32_t>();
    if (rank > mostAxes) {
        throw FormatError(header.position(), "a tensor has " + groupedDigits(rank) + " axes");
    }
    // The file starts with the axis whose neighbours lie side by side.
    entry.tensor.shape.resize(rank);
    std::generate(entry.tensor.shape.rbegin(), entry.tensor.shape.rend(),
                  [&] { return header.number<std::int64_t>(); });
    entry.type = header.number<std::uint32_t>();
    entry.offset = std::min(header.number<std::uint64_t>(), UINT64_MAX / 2);
    return entry;
}

void addTensors(Model& model, std::vector<TensorEntry> entries, const ByteRange& data, bool isBigEndian) {
    std::set<std::uint64_t> starts{data.size()};
    std::ranges::for_each(entries,
                          [&](const TensorEntry& entry) { starts.insert(std::min(entry.offset, data.size())); });
    DataProblems problems(model.warnings);
    std::uint64_t furthest = 0;
    for (TensorEntry& entry : entries) {
        // A type that we do not know takes the room up to the next tensor.
        const auto next = starts.upper_bound(entry.offset);
        entry.tensor.storedBytes =
            storedSizeOf(entry.type, entry.tensor.shape).value_or(next == starts.end() ? 0 : *next - entry.offset);
        if (storedSizeOf(entry.type, entry.tensor.shape)) {
            furthest = std::max(furthest, entry.offset + entry.tensor.storedBytes);
        }
        attachTypedData(entry.tensor, entry.type, data.from(std::min(entry.offset, data.size())), isBigEndian);
        addWeight(model, std::move(entry.tensor), problems);
    }
    problems.checkLength(data, furthest);
}

}  // namespace

Model readOneFile(const ByteRange& file, const Progress& progress) {
    constexpr std::uint64_t mostEntries = 1'000'000;
    if (file.head(4) != "GGUF") {
        throw FormatError(0, "it does not start with GGUF");
    }
    const bool isBigEndian = PagedBytes(file).scalar<std::uint16_t>(4, "the version") == 0;
    HeaderReader header(file, isBigEndian);
    header.number<std::uint32_t>();
    const auto version = header.number<std::uint32_t>();
    if (version != 2 && version != 3) {
        throw FormatError(4, fmt::format("it has version {}, and only 2 and 3 are supported", version));
    }
    Model model;
    model.graphs.resize(1);
    model.formatVersion = fmt::format("version {}{}", version, isBigEndian ? ", big-endian" : "");
    const std::uint64_t tensors = header.count(24);
    const std::uint64_t settings = header.count(13);
    if (std::max(tensors, settings) > mostEntries) {
        throw FormatError(8, "it lists more than a million tensors or keys");
    }
    while (model.metadata.size() < settings) {
        std::string key = header.text();
        model.metadata.push_back({std::move(key), header.value(header.number<std::uint32_t>(), progress)});
    }
    std::vector<TensorEntry> entries;
    while (entries.size() < tensors) {
        progress.throwIfCancelled();
        entries.push_back(readEntry(header));
    }
    const std::int64_t alignment = integerAttribute(model.metadata, "general.alignment", 32);
    if (alignment <= 0) {
        throw FormatError(fmt::format("its alignment is {}", alignment));
    }
    const std::uint64_t start = (header.position() + alignment - 1) / alignment * alignment;
    addTensors(model, std::move(entries), file.from(std::min(start, file.size())), isBigEndian);
    return model;
}

}  // namespace netloupe::gguf
