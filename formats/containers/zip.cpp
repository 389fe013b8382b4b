#include "formats/containers/zip.h"

#include "core/text/display_text.h"
#include "formats/binary/paged_bytes.h"
#include "formats/containers/archive_reader.h"
#include "formats/containers/inflated_source.h"

namespace netloupe {

std::vector<ArchivedFile> readZip(const ByteRange& file, const Progress& progress) {
    std::vector<ArchivedFile> files;
    ArchiveReader reader(file, ArchiveReader::Zip);
    while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
        progress.throwIfCancelled();
        if (entry->packing == ArchiveReader::Other) {
            throw Error("'" + shortened(entry->name, 80) + "' in the archive has a compression other than deflate");
        }
        files.push_back({entry->name, entry->packing == ArchiveReader::Plain
                                          ? file.slice(entry->offset, *entry->size, "an entry of the archive")
                                          : inflated(file.from(entry->offset), *entry->size)});
    }
    return files;
}

std::string firstNameInZip(const ByteRange& file) {
    if (file.head(4) != "PK\3\4") {
        return {};
    }
    PagedBytes bytes(file);
    return bytes.text(30, bytes.scalar<std::uint16_t>(26, "the archive"), "the archive");
}

}  // namespace netloupe
