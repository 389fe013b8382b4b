#include "formats/tensorflow/checkpoint.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/model/limits.h"
#include "core/tensor/stored_data.h"
#include "formats/binary/paged_bytes.h"
#include "formats/tensorflow/schema.h"
#include "formats/tensorflow/sorted_table.h"
#include "formats/tensorflow/tensors.h"
#include "formats/weights/weight_files.h"

namespace netloupe::tensorflow {
namespace {

constexpr std::string_view objectsKey = "_CHECKPOINTABLE_OBJECT_GRAPH";

std::string shardName(const std::string& prefix, std::int64_t shard, std::int64_t count) {
    return fmt::format("{}.data-{:05}-of-{:05}", prefix, shard, count);
}

/// All lengths come first, then a checksum of them, then the strings.
std::vector<std::string> bundledStrings(const ByteRange& bytes, std::uint64_t count) {
    PagedBytes paged(bytes);
    std::vector<std::uint64_t> lengths;
    std::uint64_t at = 0;
    while (lengths.size() < count) {
        lengths.push_back(paged.varint(at, "a string's length"));
    }
    at += sizeof(std::uint32_t);
    std::vector<std::string> strings;
    for (const std::uint64_t length : lengths) {
        strings.push_back(paged.text(at, length, "a string"));
        at += length;
    }
    return strings;
}

class CheckpointReader {
public:
    CheckpointReader(const ModelFolder& folder, const std::string& prefix, const Progress& progress)
        : folder_(folder), prefix_(prefix), quiet_{progress.stop, {}} {}

    Checkpoint read(const ByteRange& index) && {
        forEachTableEntry(index, [&](const std::string& key, const ByteRange& entry) {
            checkValueCount(checkpoint_.tensors.size());
            if (key.empty()) {
                readHeader(entry);
            } else if (isOld_) {
                readOldData(entry);
            } else if (key[0] != '\0') {
                // The others are the slices of a partitioned variable.
                readEntry(key, entry);
            }
        });
        readObjects();
        return std::move(checkpoint_);
    }

private:
    void readHeader(const ByteRange& entry) {
        isOld_ = entry.head(1) == "\x0a";
        const ProtoFile header(schema(), isOld_ ? "OldEntry" : "BundleHeader", entry, quiet_);
        if (!isOld_) {
            shardCount_ = header.root().integer("num_shards");
            isBigEndian_ = header.root().integer("endianness") != 0;
            return;
        }
        for (const ProtoRecord& listed : header.root().record("meta").records("tensor")) {
            Tensor tensor = emptyTensorOf(listed.integer("type"), listed.record("shape"));
            const bool isSliced = listed.records("slice").size() > 1;
            tensor.setProblem(isSliced ? DataState::Unsupported : DataState::Missing,
                              isSliced ? "it is stored in slices" : "the file lacks its elements");
            keep(listed.text("name"), std::move(tensor));
        }
    }

    void readOldData(const ByteRange& entry) {
        const ProtoFile file(schema(), "OldEntry", entry, quiet_);
        const ProtoRecord stored = file.root().record("data");
        const auto listed = checkpoint_.tensors.find(stored.text("name"));
        if (listed != checkpoint_.tensors.end() && listed->second->state == DataState::Missing) {
            Tensor tensor{.dtype = listed->second->dtype, .shape = listed->second->shape};
            attachElements(tensor, stored.record("data"));
            keep(stored.text("name"), std::move(tensor));
        }
    }

    void readEntry(const std::string& key, const ByteRange& bytes) {
        const ProtoFile file(schema(), "BundleEntry", bytes, quiet_);
        const ProtoRecord entry = file.root();
        Tensor tensor = emptyTensorOf(entry.integer("dtype"), entry.record("shape"));
        tensor.location = shardName(prefix_, entry.integer("shard_id"), shardCount_);
        tensor.storedBytes = std::max<std::int64_t>(entry.integer("size"), 0);
        if (entry.has("slices") || isBigEndian_) {
            tensor.setProblem(DataState::Unsupported, isBigEndian_ ? "it is big-endian" : "it is stored in slices");
        } else {
            attachBundled(tensor, entry);
        }
        keep(key, std::move(tensor));
    }

    void attachBundled(Tensor& tensor, const ProtoRecord& entry) const {
        try {
            const ByteRange bytes =
                folder_.open(tensor.location).slice(entry.integer("offset"), entry.integer("size"), "a variable");
            if (tensor.dtype != ElementType::String) {
                attachUnpackedData(tensor, bytes);
                return;
            }
            tensor.setData([bytes, count = tensor.elementCount()](const std::stop_token& stop) {
                return stringData(bundledStrings(bytes, count))(stop);
            });
        } catch (const Error& error) {
            tensor.setProblem(DataState::Missing, error.what());
        }
    }

    void keep(const std::string& key, Tensor tensor) {
        tensor.name = key;
        checkpoint_.tensors[key] = std::make_shared<const Tensor>(std::move(tensor));
    }

    void readObjects() {
        const auto stored = checkpoint_.tensors.extract(std::string(objectsKey));
        if (!stored || stored.mapped()->state != DataState::Present || stored.mapped()->dtype != ElementType::String ||
            stored.mapped()->elementCount() != 1) {
            return;
        }
        std::string text;
        stored.mapped()->open()->readStrings(0, std::span(&text, 1));
        const ProtoFile objects(schema(), "TrackedObjects", ByteRange::holding(std::move(text)), quiet_);
        for (const ProtoRecord& object : objects.root().records("nodes")) {
            const std::vector<ProtoRecord> attributes = object.records("attributes");
            checkpoint_.keyOfObject.push_back(attributes.empty() ? "" : attributes[0].text("checkpoint_key"));
        }
    }

    const ModelFolder& folder_;
    const std::string& prefix_;
    Progress quiet_;
    bool isOld_ = false;
    bool isBigEndian_ = false;
    std::int64_t shardCount_ = 1;
    Checkpoint checkpoint_;
};

}  // namespace

Checkpoint readCheckpoint(const ByteRange& index, const ModelFolder& folder, const std::string& prefix,
                          const Progress& progress) {
    return CheckpointReader(folder, prefix, progress).read(index);
}

std::vector<std::string> shardsOf(const ByteRange& index, const std::string& prefix) {
    std::vector<std::string> names;
    forEachTableEntry(index, [&](const std::string& key, const ByteRange& entry) {
        if (key.empty() && entry.head(1) != "\x0a") {
            const std::int64_t count = ProtoFile(schema(), "BundleHeader", entry, {}).root().integer("num_shards");
            checkShardCount(count);
            for (std::int64_t shard = 0; shard < count; ++shard) {
                names.push_back(shardName(prefix, shard, count));
            }
        }
    });
    return names;
}

}  // namespace netloupe::tensorflow
