#include <filesystem>

#include <re2/re2.h>

#include "core/text/plain_text.h"
#include "formats/format.h"
#include "formats/protobuf/text_keys.h"
#include "formats/tensorflow/graph_reader.h"
#include "formats/tensorflow/saved_graphs.h"
#include "formats/tensorflow/schema.h"
#include "formats/tensorflow/sorted_table.h"
#include "formats/weights/web_weights.h"
#include "formats/weights/weight_files.h"

namespace netloupe::tensorflow {
namespace {

enum class FileKind : std::uint8_t { None, Graph, MetaGraph, SavedModel, Checkpoint, WebModel };
constexpr auto recordNames = std::to_array<const char*>({"", "Graph", "MetaGraph", "SavedModel"});
constexpr auto savedModelNames = std::to_array<const char*>({"saved_model.pb", "saved_model.pbtxt"});

FileKind kindOfText(std::string_view text) {
    if (text.starts_with('{')) {
        static const RE2 topology(
            R"re("format"\s*:\s*"graph-model"|"modelTopology"\s*:\s*\{\s*"(node|library|versions)")re", RE2::Latin1);
        return RE2::PartialMatch(std::string(text), topology) ? FileKind::WebModel : FileKind::None;
    }
    auto keys = keysByDepth(text, 0);
    if (keys[0].contains("savedmodelschemaversion") || keys[0].contains("metagraphs")) {
        return FileKind::SavedModel;
    }
    if (keys[0].contains("metainfodef") || keys[0].contains("graphdef")) {
        return FileKind::MetaGraph;
    }
    const bool hasNodes = keys[0].contains("node") && keys[1].contains("op");
    return hasNodes || (keys[0].contains("library") && keys[2].contains("signature")) ? FileKind::Graph
                                                                                      : FileKind::None;
}

/// All three start with a field of records, so the first node or the origin tells them apart.
FileKind kindOfBinary(const Probe& probe) {
    const std::string varint = R"([\x80-\xff]{0,5}[\x00-\x7f])";
    const std::string node =
        R"(\x0a)" + varint + R"(\x0a)" + varint + R"([ -~]+\x12[\x01-\x7f][A-Z_]\w+([\x0a\x12\x1a\x22\x2a\x32\x3a]|$))";
    static const RE2 graph("^" + node, RE2::Latin1);
    const std::string_view head = probe.head();
    if (head.starts_with("\x08\x01\x12")) {
        return startsLike(probe.file(), schema().type("SavedModel"), 4) ? FileKind::SavedModel : FileKind::None;
    }
    if (head.starts_with('\x0a') && RE2::PartialMatch(std::string(head), graph) &&
        startsLike(probe.file(), schema().type("Graph"), 2)) {
        return FileKind::Graph;
    }
    static const RE2 origin(R"(^\x0a)" + varint + R"(((\x0a[\x01-\x7f][ -~]*)?\x12)" + varint + R"(\x0a)" + varint +
                                R"(\x0a[\x01-\x7f][A-Z_]\w+[\x12\x1a\x22]))",
                            RE2::Latin1);
    const bool isMeta = head.starts_with('\x0a') && RE2::PartialMatch(std::string(head), origin) &&
                        startsLike(probe.file(), schema().type("MetaGraph"), 3);
    return isMeta ? FileKind::MetaGraph : FileKind::None;
}

FileKind kindOfFile(const Probe& probe) {
    // Its first entry has an empty key, which a compressed block has after a few bytes.
    if (probe.head(8).find(std::string_view("\0\0", 2)) != std::string_view::npos && isSortedTable(probe.file())) {
        return FileKind::Checkpoint;
    }
    return looksLikeText(probe.head()) ? kindOfText(withoutLeadingSpace(probe.head())) : kindOfBinary(probe);
}

const char* savedModelIn(const Container& folder) {
    const auto* const found =
        std::ranges::find_if(savedModelNames, [&](const char* name) { return folder.contains(name); });
    return found != savedModelNames.end() ? *found : nullptr;
}

Match match(const Probe& probe) {
    const bool isOurs =
        probe.isFolder() ? savedModelIn(probe.entries()) != nullptr : kindOfFile(probe) != FileKind::None;
    return isOurs ? Match::Structure : Match::None;
}

std::string withoutExtension(const ByteRange& file) {
    return std::filesystem::path(file.source()->name()).stem().string();
}

Model readWeights(const ByteRange& index, const Progress& progress) {
    Model model{.formatVersion = "checkpoint", .graphs = {{}}};
    DataProblems problems(model.warnings);
    for (const auto& entry : readCheckpoint(index, ModelFolder(index), withoutExtension(index), progress).tensors) {
        addWeight(model, *entry.second, problems);
    }
    return model;
}

/// A frozen graph has none, so only a graph with variables reports the failure.
Checkpoint checkpointIn(const ModelFolder& folder, const std::string& prefix, std::string& problem,
                        const Progress& progress) {
    try {
        return readCheckpoint(folder.open(prefix + ".index"), folder, prefix, progress);
    } catch (const Error& error) {
        problem = error.what();
        return {};
    }
}

/// The variables that no checkpoint has get one warning, and not one each.
void checkTensors(Model& model, const std::string& whyNoCheckpoint) {
    DataProblems problems(model.warnings);
    bool lacksCheckpoint = false;
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const Graph& graph = model.graphs[index];
        for (const Node& node : graph.nodes) {
            const Value* value = node.outputs.empty() ? nullptr : &graph[node.outputs[0]];
            if (value == nullptr || !value->tensor) {
                continue;
            }
            const bool isUnsaved = node.op->type.starts_with("Var") && value->tensor->name.empty();
            lacksCheckpoint = lacksCheckpoint || isUnsaved;
            if (!isUnsaved) {
                problems.check(*value, Place::of(idAt<GraphId>(index), node.outputs[0]));
            }
        }
    }
    if (lacksCheckpoint && !whyNoCheckpoint.empty()) {
        model.warnings.push_back({"missing-data-file", "the variables cannot be read: " + whyNoCheckpoint, {}});
    }
}

Model readGraphs(const ByteRange& file, FileKind kind, const ModelFolder& folder, const Progress& progress) {
    const bool isText = looksLikeText(file.head(256));
    const ProtoFile parsed(schema(), recordNames[indexOf(kind)], file, progress,
                           isText ? ProtoFile::Syntax::Text : ProtoFile::Syntax::Binary);
    Model model;
    std::string problem;
    if (kind == FileKind::Graph) {
        model.formatVersion = "GraphDef";
        readGraph(model, parsed.root(), {}, progress);
    } else if (kind == FileKind::MetaGraph) {
        model.formatVersion = "MetaGraph";
        readMetaGraph(model, parsed.root(), checkpointIn(folder, withoutExtension(file), problem, progress), progress);
    } else {
        model.formatVersion = "SavedModel";
        const Checkpoint checkpoint = checkpointIn(folder, "variables/variables", problem, progress);
        for (const ProtoRecord& meta : parsed.root().records("meta_graphs")) {
            readMetaGraph(model, meta, checkpoint, progress);
        }
    }
    if (std::ranges::all_of(model.graphs, [](const Graph& graph) { return graph.nodes.empty(); })) {
        throw FormatError(file.size(), "it ends without a graph");
    }
    parsed.checkLength(model.warnings);
    checkTensors(model, problem);
    return model;
}

Model read(const Probe& probe, const Progress& progress) {
    if (probe.isFolder()) {
        const char* name = savedModelIn(probe.entries());
        if (name == nullptr) {
            throw FormatError("the folder has no saved_model.pb");
        }
        return readGraphs(probe.entries().open(name), FileKind::SavedModel, ModelFolder(probe.entries(), ""), progress);
    }
    const FileKind kind = kindOfFile(probe);
    if (kind == FileKind::Checkpoint) {
        return readWeights(probe.file(), progress);
    }
    if (kind == FileKind::WebModel) {
        Model model = readWebModel(probe.file(), progress);
        checkTensors(model, {});
        return model;
    }
    return readGraphs(probe.file(), kind == FileKind::None ? FileKind::Graph : kind, ModelFolder(probe.file()),
                      progress);
}

bool ownsFile(std::string_view path) {
    const bool isRecord = path.starts_with("saved_model.pb") || path == "fingerprint.pb" || path == "keras_metadata.pb";
    return isRecord || path.starts_with("variables/") || path.starts_with("assets/");
}

std::vector<std::string> partsOf(const Probe& probe, const Progress& /*progress*/) {
    return kindOfFile(probe) == FileKind::MetaGraph ? std::vector{withoutExtension(probe.file()) + ".index"}
                                                    : std::vector<std::string>();
}

std::vector<std::string> weightFilesOf(const Probe& probe, const Progress& progress) {
    return kindOfFile(probe) == FileKind::Checkpoint ? shardsOf(probe.file(), withoutExtension(probe.file()))
                                                     : webWeightFilesOf(probe, progress);
}

std::string referenceFor(const OperatorInfo& info) {
    return "https://www.tensorflow.org/api_docs/python/tf/raw_ops/" + std::string(info.type);
}

constexpr std::array weightFileEndings{WeightFileEnding{".data-00000-of-00001", ".index"}};

}  // namespace

FormatReader reader() {
    return {.match = match,
            .read = read,
            .takesFolders = true,
            .ownsFile = ownsFile,
            .partsOf = partsOf,
            .weightFilesOf = weightFilesOf,
            .weightFileEndings = weightFileEndings,
            .referenceFor = referenceFor};
}

}  // namespace netloupe::tensorflow
