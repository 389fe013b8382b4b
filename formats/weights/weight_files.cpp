#include "formats/weights/weight_files.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/model/file_source.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/containers/lfs_pointer.h"
#include "formats/json/json_document.h"

namespace netloupe {

Value& addWeight(Model& model, Tensor tensor, DataProblems& problems) {
    const ValueId id = model[mainGraph].add(Value{.name = tensor.name});
    problems.check(tensor, Place::of(mainGraph, id));
    model[mainGraph][id].setTensor(std::make_shared<const Tensor>(std::move(tensor)));
    return model[mainGraph][id];
}

void checkShardCount(std::uint64_t count) {
    constexpr std::uint64_t mostShards = 10'000;
    if (count > mostShards) {
        throw Error("it is split into more than " + counted(mostShards, "file") + ", which is the limit");
    }
}

std::optional<Model> addPart(Model& model, const Source& file, const std::string& location, ReadPart read,
                             const Progress& progress) {
    try {
        const ByteRange bytes(file.openSideFile(location));
        if (const std::optional<std::string> pointer = describeLfsPointer(bytes)) {
            throw FormatError("it is " + *pointer);
        }
        Model part = read(bytes, progress);
        Graph& graph = model[mainGraph];
        for (Warning& warning : part.warnings) {
            if (warning.place && warning.place->value != noValue) {
                warning.place =
                    Place::of(mainGraph, idAt<ValueId>(graph.values.size() + indexOf(warning.place->value)));
            }
            model.warnings.push_back(std::move(warning));
        }
        for (Value& value : part[mainGraph].values) {
            if (value.tensor && location != file.name()) {
                const auto located = std::make_shared<Tensor>(*value.tensor);
                located->location = location;
                value.tensor = located;
            }
            graph.add(std::move(value));
        }
        return part;
    } catch (const SideFileError& error) {
        model.warnings.push_back({error.warningCode(), error.what(), {}});
    } catch (const FormatError& error) {
        model.warnings.push_back(
            {"damaged-data-file",
             fmt::format("the data file '{}' cannot be read: {}", shortened(location, 120), error.what()),
             {}});
    }
    return std::nullopt;
}

std::string shardExtensionIn(const ByteRange& file) {
    const std::string head = file.head(1U << 14U);
    if (!withoutLeadingSpace(head).starts_with('{') || head.find("\"weight_map\"") == std::string::npos) {
        return {};
    }
    static const RE2 firstShard(R"re("weight_map"\s*:\s*\{\s*"[^"]*"\s*:\s*"[^"]*(\.\w+)")re");
    std::string extension;
    RE2::PartialMatch(head, firstShard, &extension);
    return extension;
}

Model readShards(const ByteRange& index, ReadPart read, const Progress& progress) {
    Model model;
    model.graphs.resize(1);
    std::set<std::string> shards;
    readJson(index, [&](const JsonValue& root) {
        model.properties = attributesFromJson(memberOf(root, "metadata"));
        for (const JsonValue& shard : root.at("weight_map")) {
            shards.insert(std::filesystem::path(shard.get<std::string>()).lexically_normal());
        }
    });
    checkShardCount(shards.size());
    model.formatVersion = "in " + counted(shards.size(), "shard");
    for (const std::string& shard : shards) {
        if (std::optional<Model> part = addPart(model, *index.source(), shard, read, progress);
            part && model.metadata.empty()) {
            model.metadata = std::move(part->metadata);
        }
    }
    return model;
}

}  // namespace netloupe
