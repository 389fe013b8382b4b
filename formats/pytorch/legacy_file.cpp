#include "formats/pytorch/legacy_file.h"

#include "formats/binary/paged_bytes.h"
#include "formats/pytorch/tensors.h"

namespace netloupe::pytorch {

bool isLegacyFile(std::string_view head) {
    return head.starts_with('\x80') &&
           head.find("\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19") != std::string::npos;
}

// Five pickles, of which the last lists the storages. Those follow, each after its number of elements.
LegacyFile readLegacyFile(const ByteRange& file, const Progress& progress) {
    std::vector<pickle::Pickle> pickles;
    pickles.reserve(5);
    std::uint64_t at = 0;
    while (pickles.size() < 5) {
        at += pickles.emplace_back(pickle::unpickle(file.from(at), progress)).size;
    }
    LegacyFile legacy{std::move(pickles[3])};
    std::map<std::string_view, std::size_t> widths;
    for (const pickle::Object& object : legacy.content.objects) {
        if (object.kind == pickle::Object::Persistent) {
            const pickle::Object& id = object.item(0);
            widths.emplace(id.item(2).text, storedWidthOf(dtypeCalled(id.item(1).shortClassName())));
        }
    }
    PagedBytes bytes(file);
    for (const pickle::Object* key : pickles[4].root->items) {
        const std::uint64_t count = file.contains(at, 8) ? bytes.scalar<std::uint64_t>(at, "the size of a storage") : 0;
        const std::uint64_t size = std::min(count, maxElementCount) * widths[key->text];
        legacy.neededBytes = at + 8 + size;
        if (legacy.neededBytes > file.size()) {
            break;
        }
        legacy.storages[key->text] = file.slice(at + 8, size);
        at = legacy.neededBytes;
    }
    return legacy;
}

}  // namespace netloupe::pytorch
