#include "formats/weights/shard_index.h"

#include <filesystem>
#include <set>

#include <re2/re2.h>

#include "core/platform/path_text.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/json/json_attributes.h"
#include "formats/json/json_document.h"

namespace netloupe {
namespace {

struct ShardIndex {
    Attributes metadata;
    std::set<std::string> shards;
};

ShardIndex parseShardIndex(const ByteRange& file) {
    ShardIndex index;
    readJson(file, [&](const JsonValue& root) {
        index.metadata = attributesFromJson(memberOf(root, "metadata"));
        for (const JsonValue& shard : root.at("weight_map")) {
            index.shards.insert(platform::normalText(shard.get<std::string>()));
        }
    });
    checkShardCount(index.shards.size());
    return index;
}

}  // namespace

std::string shardExtensionIn(const Probe& probe) {
    const std::string_view head = probe.head(1U << 14U);
    // A file of weights can have a tensor of any name, but the size of its header has zero bytes, which no text has.
    const bool isBinary = probe.head(8).find('\0') != std::string_view::npos;
    if (isBinary || !withoutLeadingSpace(head).starts_with('{') || head.find("\"weight_map\"") == std::string::npos) {
        return {};
    }
    static const RE2 firstShard(R"re("weight_map"\s*:\s*\{\s*"[^"]*"\s*:\s*"[^"]*(\.\w+)")re");
    std::string extension;
    RE2::PartialMatch(std::string(head), firstShard, &extension);
    return extension;
}

std::vector<std::string> shardsListedIn(const Probe& probe, const Progress& /*progress*/) {
    if (shardExtensionIn(probe).empty()) {
        return {};
    }
    const ShardIndex index = parseShardIndex(probe.file());
    return {index.shards.begin(), index.shards.end()};
}

Model readShards(const ByteRange& index, ReadPart read, const Progress& progress) {
    const ShardIndex parsed = parseShardIndex(index);
    Model model{.formatVersion = "in " + counted(parsed.shards.size(), "shard"), .properties = parsed.metadata};
    model.graphs.resize(1);
    for (const std::string& shard : parsed.shards) {
        std::optional<Model> part = addPart(model, *index.source(), shard, read, progress);
        if (part && model.metadata.empty()) {
            model.metadata = std::move(part->metadata);
        }
    }
    return model;
}

}  // namespace netloupe
