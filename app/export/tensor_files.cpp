#include "app/export/tensor_files.h"

#include "app/export/atomic_file.h"
#include "core/tensor/npy_writer.h"

namespace netloupe {

void saveNpy(const Tensor& tensor, const QString& path, const Watch& watch) {
    writeAtomically(path, [&](QIODevice& out) {
        writeNpy(
            tensor,
            [&](std::span<const std::byte> bytes) {
                out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
            },
            watch);
    });
}

}  // namespace netloupe
