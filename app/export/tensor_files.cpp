#include "app/export/tensor_files.h"

#include <archive.h>
#include <archive_entry.h>

#include "app/export/atomic_file.h"
#include "app/paint/qt_types.h"
#include "core/tensor/npy_writer.h"
#include "core/text/display_text.h"
#include "core/text/distinct_names.h"

namespace netloupe {
namespace {

/// People unzip these, so no name may lead out of the folder.
std::string memberNameFor(const std::string& tensorName) {
    QString name = toQt(shortened(tensorName, 1000)).replace("..", "__").replace('\\', '_');
    while (name.startsWith('/')) {
        name.remove(0, 1);
    }
    return name.toStdString();
}

}  // namespace

void saveNpy(const Tensor& tensor, const QString& path, const Progress& progress) {
    writeAtomically(path, [&](QIODevice& out) {
        writeNpy(
            tensor,
            [&](std::span<const std::byte> bytes) {
                out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
            },
            progress);
    });
}

void saveNpz(std::vector<WeightEntry> weights, const QString& path, const Progress& progress) {
    std::erase_if(weights, [](const WeightEntry& weight) { return weight.tensor->state != DataState::Present; });
    writeAtomically(path, [&](QIODevice& out) {
        const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
        const auto check = [&](la_ssize_t result) {
            if (result < ARCHIVE_WARN) {
                throw Error(std::string("the archive cannot be written: ") + archive_error_string(zip.get()));
            }
        };
        const auto write = [](archive*, void* device, const void* bytes, std::size_t count) {
            static_cast<QIODevice*>(device)->write(static_cast<const char*>(bytes), static_cast<qint64>(count));
            return static_cast<la_ssize_t>(count);
        };
        check(archive_write_set_format_zip(zip.get()));
        check(archive_write_set_options(zip.get(), "zip:compression=store,zip:zip64,zip:hdrcharset=UTF-8"));
        check(archive_write_set_bytes_in_last_block(zip.get(), 1));
        check(archive_write_open(zip.get(), &out, nullptr, write, nullptr));
        DistinctNames names;
        forEachWeight(weights, progress, [&](const WeightEntry& weight, const Progress& part) {
            const std::string name = names.take(memberNameFor(weight.name));
            const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                                 archive_entry_free);
            archive_entry_set_pathname(entry.get(), (name + ".npy").c_str());
            archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
            check(archive_write_header(zip.get(), entry.get()));
            writeNpy(
                *weight.tensor,
                [&](std::span<const std::byte> bytes) {
                    check(archive_write_data(zip.get(), bytes.data(), bytes.size()));
                },
                part);
        });
        check(archive_write_close(zip.get()));
    });
}

}  // namespace netloupe
