#include "app/export/tensor_files.h"

#include <QIODevice>

#include "app/export/atomic_file.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

ByteSink sinkInto(QIODevice& out) {
    return [&out](std::span<const std::byte> bytes) {
        out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    };
}

}  // namespace

void saveTensor(const Tensor& tensor, const QString& path, const Progress& progress) {
    writeAtomically(path, [&](QIODevice& out) { tensorWriter().writeTensor(tensor, sinkInto(out), progress); });
}

void saveWeights(std::vector<WeightEntry> weights, const QString& path, const Progress& progress) {
    writeAtomically(path,
                    [&](QIODevice& out) { tensorWriter().writeArchive(std::move(weights), sinkInto(out), progress); });
}

}  // namespace netloupe
