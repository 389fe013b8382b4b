#include "formats/containers/zip.h"

#include <filesystem>
#include <map>
#include <mutex>

#include "core/platform/path_text.h"
#include "core/text/display_text.h"
#include "formats/containers/archive_reader.h"
#include "formats/containers/inflated_source.h"
#include "formats/containers/packed_files.h"

namespace netloupe {
namespace {

class Zip : public Container {
public:
    Zip(ByteRange file, const Progress& progress) : file_(std::move(file)), stop_(progress.stop) {
        ArchiveReader reader(file_, ArchiveReader::Zip);
        while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
            progress.throwIfCancelled();
            // Of a repeated name the last counts, as in Python.
            if (!entry->linkTarget && entries_.insert_or_assign(entry->name, *entry).second) {
                names_.push_back(entry->name);
            }
        }
    }

    std::vector<std::string> names() const override { return names_; }
    bool contains(const std::string& name) const override { return entries_.contains(name); }

    ByteRange open(const std::string& name) const override {
        const auto found = entries_.find(name);
        if (found == entries_.end()) {
            throw FormatError("the archive has no '" + shortened(name, 80) + "'");
        }
        const ArchiveReader::Entry& entry = found->second;
        switch (entry.packing) {
            case ArchiveReader::Plain: return file_.slice(entry.offset, *entry.size, "an entry of the archive");
            case ArchiveReader::Deflated: return inflated(file_.from(entry.offset), *entry.size);
            case ArchiveReader::Other: break;
        }
        // bzip2, LZMA and the like can only be read from their start.
        const std::scoped_lock lock(mutex_);
        if (!unpacked_) {
            unpacked_ = unpack(file_, {stop_, {}});
        }
        return unpacked_->open(platform::normalText(name));
    }

private:
    ByteRange file_;
    std::stop_token stop_;
    mutable std::mutex mutex_;
    mutable ContainerPtr unpacked_;
    std::vector<std::string> names_;
    std::map<std::string, ArchiveReader::Entry> entries_;
};

}  // namespace

ContainerPtr openZip(const ByteRange& file, const Progress& progress) {
    return std::make_shared<const Zip>(file, progress);
}

std::string_view firstNameInZip(std::string_view head) {
    constexpr std::size_t lengthAt = 26;
    constexpr std::size_t nameAt = 30;
    if (!head.starts_with("PK\3\4") || head.size() <= nameAt) {
        return {};
    }
    const auto low = static_cast<std::uint8_t>(head[lengthAt]);
    const auto high = static_cast<std::uint8_t>(head[lengthAt + 1]);
    return head.substr(nameAt, low + 256U * high);
}

}  // namespace netloupe
