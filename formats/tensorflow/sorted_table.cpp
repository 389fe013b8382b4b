#include "formats/tensorflow/sorted_table.h"

#include <algorithm>

#include <snappy.h>

#include "core/model/errors.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe::tensorflow {
namespace {

constexpr std::uint64_t footerSize = 48;
constexpr std::string_view tableMagic = "\x57\xfb\x80\x8b\x24\x75\x47\xdb";

using VisitEntry = std::function<void(const std::string& key, const ByteRange& value)>;

/// Some releases compress the blocks with Snappy, which can make them no more than about twenty times smaller.
ByteRange expanded(const ByteRange& block) {
    constexpr std::size_t mostExpansion = 32;
    const std::string packed = block.readAll();
    std::size_t size = 0;
    std::string content;
    if (!snappy::GetUncompressedLength(packed.data(), packed.size(), &size) || size > mostExpansion * packed.size() ||
        !snappy::Uncompress(packed.data(), packed.size(), &content)) {
        throw FormatError(block.offset(), "a compressed block of its table is damaged");
    }
    return ByteRange::holding(std::move(content));
}

/// Each key repeats the start of the one before it.
void readBlock(const ByteRange& block, const VisitEntry& visit) {
    constexpr std::uint64_t longestKey = 1U << 14U;
    PagedBytes bytes(block);
    const std::uint64_t restarts = bytes.scalar<std::uint32_t>(block.size() - 4, "a block's end");
    const std::uint64_t end = block.size() - std::min(block.size(), 4 * (restarts + 1));
    std::string key;
    for (std::uint64_t at = 0; at < end;) {
        const std::uint64_t shared = bytes.varint(at, "a key");
        const std::uint64_t added = bytes.varint(at, "a key");
        const std::uint64_t valueSize = bytes.varint(at, "an entry");
        if (shared > key.size() || added > longestKey - shared) {
            bytes.fail(at, "a key of its table is damaged or too long");
        }
        key = key.substr(0, shared) + bytes.text(at, added, "a key");
        visit(key, block.slice(at + added, valueSize, "an entry"));
        at += added + valueSize;
    }
}

class BlockFinder {
public:
    explicit BlockFinder(const ByteRange& file) : file_(file), bytesLeft_(file.size()) {}

    /// A handle is an offset and a size. `skipped` of them come first.
    ByteRange blockAt(const ByteRange& handles, int skipped = 0) {
        PagedBytes bytes(handles);
        std::uint64_t at = 0;
        for (int number = 0; number < 2 * skipped; ++number) {
            bytes.varint(at, "the footer");
        }
        const std::uint64_t start = bytes.varint(at, "the place of a block");
        const std::uint64_t size = bytes.varint(at, "the size of a block");
        const ByteRange block = file_.slice(start, size, "a block");
        if (size < 4 || size > bytesLeft_) {
            throw FormatError(start, "the blocks of its table overlap, or are too short");
        }
        bytesLeft_ -= size;
        const bool isCompressed = file_.slice(start + size, 1, "a block's compression").readAll()[0] != 0;
        return isCompressed ? expanded(block) : block;
    }

private:
    ByteRange file_;
    std::uint64_t bytesLeft_;
};

}  // namespace

bool isSortedTable(const ByteRange& file) {
    return file.size() >= footerSize && file.from(file.size() - tableMagic.size()).readAll() == tableMagic;
}

void forEachTableEntry(const ByteRange& file, const std::function<void(const std::string&, const ByteRange&)>& visit) {
    if (!isSortedTable(file)) {
        throw FormatError(file.size(), "it does not end as the index of a checkpoint does");
    }
    BlockFinder blocks(file);
    const ByteRange index = blocks.blockAt(file.from(file.size() - footerSize), 1);
    readBlock(index, [&](const std::string& /*lastKey*/, const ByteRange& handle) {
        readBlock(blocks.blockAt(handle), visit);
    });
}

}  // namespace netloupe::tensorflow
