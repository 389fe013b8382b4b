#include "app/files/tensor_files.h"

#include "app/files/atomic_file.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

ByteSink sinkInto(std::ostream& out) {
    return [&out](std::span<const std::byte> bytes) {
        out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    };
}

}  // namespace

void saveTensor(const Tensor& tensor, const std::string& path, const Progress& progress) {
    writeAtomically(path, [&](std::ostream& out) { tensorWriter().writeTensor(tensor, sinkInto(out), progress); });
}

void saveWeights(std::vector<WeightEntry> weights, const std::string& path, const Progress& progress) {
    writeAtomically(
        path, [&](std::ostream& out) { tensorWriter().writeArchive(std::move(weights), sinkInto(out), progress); });
}

}  // namespace netloupe
