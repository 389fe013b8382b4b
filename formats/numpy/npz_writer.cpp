#include "formats/numpy/npz_writer.h"

#include <algorithm>

#include "core/analysis/weight_list.h"
#include "core/text/display_text.h"
#include "core/text/distinct_names.h"
#include "core/text/encodings.h"
#include "formats/containers/zip_writer.h"
#include "formats/numpy/npy_writer.h"

namespace netloupe::numpy {
namespace {

/// People unzip these, so no name may lead out of the folder.
std::string memberNameFor(const std::string& tensorName) {
    std::string name = utf8Of(charactersOf(shortened(tensorName, 1000)));
    for (std::size_t at = name.find(".."); at != std::string::npos; at = name.find("..", at)) {
        name.replace(at, 2, "__");
    }
    std::ranges::replace(name, '\\', '_');
    name.erase(0, name.find_first_not_of('/'));
    return name;
}

}  // namespace

void writeNpz(std::vector<WeightEntry> weights, const ByteSink& write, const Progress& progress) {
    std::erase_if(weights, [](const WeightEntry& weight) { return weight.tensor->state != DataState::Present; });
    ZipWriter zip(write);
    const ByteSink intoZip = [&](std::span<const std::byte> bytes) { zip.write(bytes); };
    DistinctNames names;
    forEachWeight(weights, progress, [&](const WeightEntry& weight, const Progress& part) {
        zip.startFile(names.take(memberNameFor(weight.name)) + ".npy");
        writeNpy(*weight.tensor, intoZip, part);
    });
    zip.finish();
}

}  // namespace netloupe::numpy
