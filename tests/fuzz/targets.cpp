#include "tests/fuzz/targets.h"

#include <deque>

#include "core/analysis/diff/comparison.h"
#include "core/analysis/findings.h"
#include "core/analysis/weight_list.h"
#include "core/analysis/weights/reading_text.h"
#include "core/analysis/weights/weight_finder.h"
#include "core/deployment/float_islands.h"
#include "core/diagram/diagram.h"
#include "core/diagram/grouped_diagram.h"
#include "core/pages/comparison_listings.h"
#include "core/pages/deployment_listings.h"
#include "core/pages/deployment_totals.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/stored_data.h"
#include "formats/flat/flat_attributes.h"
#include "formats/loader.h"
#include "formats/mnn/packed_weights.h"
#include "formats/mslite/compression.h"
#include "formats/profile/runtime_trace.h"
#include "formats/registry.h"
#include "formats/tables/data_files.h"
#include "resources/embedded.h"
#include "tests/fuzz/random_graph.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/layer_checks.h"
#include "tests/support/models.h"
#include "tests/support/script_archive.h"

namespace netloupe::test {
namespace {

/// Both ends, as the inspector would. All of a broadcast or sparse tensor could rightly take hours.
void readEnds(const Tensor& tensor) {
    const std::size_t count = std::min<std::uint64_t>(tensor.elementCount(), 96);
    try {
        const std::unique_ptr<TensorReader> reader = tensor.open();
        readScalars(*reader, tensor.dtype.element, 0, count);
        readScalars(*reader, tensor.dtype.element, tensor.elementCount() - count, count);
    } catch (const Error&) {
        // The other tensors are still of interest.
    }
}

void writeAllText(Diagram diagram, const ViewOptions& options) {
    DiagramText text(diagram, diagram.survey.get(), options);
    std::ranges::for_each(diagram.boxes, [&](Box& box) { text.write(box); });
    std::ranges::for_each(diagram.edges, [&](Edge& edge) { text.write(edge); });
}

void drawOperators(const Model& model, GraphId graph, const ShapesPtr& shapes) {
    const ViewOptions options{
        .showAttributes = true, .foldConstants = true, .foldShapes = true, .foldQuantization = true};
    const auto survey = std::make_shared<const GraphSurvey>(model, graph, shapes, nullptr, Progress());
    writeAllText(buildDiagram(survey, options), options);
}

void drawLayers(const Model& model, GraphId graph, const ShapesPtr& shapes) {
    if (!showsLayers(model[graph], Detail::Layers)) {
        return;
    }
    const auto layers = std::make_shared<const Layers>(findLayers(model, graph));
    if (const std::string fault = faultOf(*layers, model[graph]); !fault.empty()) {
        throw std::logic_error(fault);
    }
    const GroupTree tree = buildGroupTree(model, graph, {}, layers.get());
    const std::array open{LayerId{0}};
    const auto survey = std::make_shared<const GraphSurvey>(model, graph, shapes, layers, Progress());
    const Diagram cards = buildDiagram(survey, {}, nullptr, {layers, open});
    DiagramText text(cards, survey.get(), {});
    groupDiagram(cards, text, tree, openAsOverview(tree));
    writeAllText(cards, {});
}

void pairWithItself(const FindingsPtr& findings) {
    if (!(*findings->model)[mainGraph].nodes.empty()) {
        const LayerComparison comparison = compareLayers({findings, findings}, {mainGraph, mainGraph});
        weightErrorListing(comparison);
        islandListing(comparison.sides[0], floatIslandsOf(comparison.sides[0]));
    }
}

/// What the window does with a model, since a reader's fault often shows only there.
void use(const LoadResult& result) {
    if (!result) {
        throw Error(result.error().explanation());
    }
    const Model& model = **result;
    bool isSmall = true;
    WeightFinder finder(model);
    for (const WeightEntry& weight : listWeights(model)) {
        isSmall = isSmall && weight.tensor->elementCount() < 5000;
        readEnds(*weight.tensor);
        for (const Reading& reading : finder.readingsOf(*weight.tensor)) {
            readEnds(*reading.weight.inStoredOrder);
            formulaOf(reading.weight);
        }
    }
    const FindingsPtr findings = analyse(*result);
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        buildGroupTree(model, idAt<GraphId>(index));
        drawOperators(model, idAt<GraphId>(index), findings->shapes);
        drawLayers(model, idAt<GraphId>(index), findings->shapes);
    }
    memoryListing(*findings, DeploymentTotals(*findings, std::nullopt).memory);
    checkSupport(*result, {"add"});
    if (isSmall) {
        pairWithItself(findings);
    }
    if (isSmall && compareModels(*result, *result).differs()) {
        throw std::logic_error("a model differs from itself");
    }
}

void readAs(const Format* format, const std::string& bytes) {
    use(loadModel(memorySource(bytes, "input"), {format}));
}

void walkFlatBuffer(const std::string& bytes) {
    static const std::deque<FlatSchema> schemas = [] {
        std::deque<FlatSchema> all;
        for (const embedded::File& file : seeds::flatSchemas()) {
            all.emplace_back(file.bytes);
        }
        return all;
    }();
    Choices choices(bytes);
    const FlatSchema& schema = schemas[choices.below(schemas.size())];
    FlatBuffer buffer(ByteRange::holding(std::string(choices.rest())));
    attributesOf(buffer.root(schema.root()));
}

void decodeMnnWeight(const std::string& bytes) {
    Choices choices(bytes);
    mnn::PackedWeight weight{.type = static_cast<std::int64_t>(choices.below(5)), .lowestCode = -8};
    weight.isAsymmetric = choices.below(2) == 1;
    weight.hasWideShape = choices.below(2) == 1;
    weight.channels = static_cast<std::int64_t>(choices.below(256));
    weight.scales = *vectorOf(ElementType::Float32, std::vector<float>(choices.below(256), 0.5F));
    weight.sparseSize = choices.below(256);
    (weight.sparseSize > 0 ? weight.sparseIndex : weight.buffer) = ByteRange::holding(std::string(choices.rest()));
    readEnds(mnn::unpack(weight));
}

void decodeMsliteWeight(const std::string& bytes) {
    Choices choices(bytes);
    const std::size_t kind = choices.below(4);
    const auto bits = static_cast<unsigned>(1 + choices.below(16));
    const std::uint64_t count = choices.below(1U << 16U);
    const ByteRange data = ByteRange::holding(std::string(choices.rest()));
    const auto decodedCount = [&] {
        switch (kind) {
            case 1: return mslite::decodeIndexed(data, bits, count).size();
            case 2: return mslite::decodeSparse(data, bits, count, {1, 2}).size();
            case 3: return mslite::decodeFse(data, count, {}).size();
            default: return mslite::decodeHuffman(data, count, {}).size();
        }
    };
    if (decodedCount() != count) {
        throw std::logic_error("a decoder gave the wrong number of elements");
    }
}

void readTrace(const std::string& bytes) {
    static const ModelPtr model = loadModel(fixturePath("profile/timed.onnx")).value();
    readProfile(ByteRange::holding(bytes), *model).summary();
}

void readTable(const std::string& bytes) {
    static const ModelPtr model = loadModel(fixturePath("recordings/net.onnx")).value();
    checkSupport(model, readTypeList(ByteRange::holding(bytes)));
    nodeDataListing(matchNodeData(model, readDataTable(ByteRange::holding(bytes))));
}

void readRecording(const std::string& bytes) {
    static const FindingsPtr findings = analyse(loadModel(fixturePath("recordings/channels_last.onnx")).value());
    const LoadResult file = loadModel(memorySource(bytes, "input"));
    SavedArrays saved;
    for (const WeightEntry& array : file ? listWeights(**file) : std::vector<WeightEntry>()) {
        if (array.tensor->elementCount() < 5000) {
            saved.arrays.push_back(array);
        }
    }
    const auto recording = std::make_shared<const Recording>(matchRecording(findings->model, saved));
    LayerComparison comparison = compareLayers({findings, findings}, {mainGraph, mainGraph});
    compareActivations(comparison, {recording, recording});
    activationErrorListing(comparison);
}

}  // namespace

std::vector<FuzzTarget> fuzzTargets() {
    std::vector<FuzzTarget> targets{
        {"detection", [](const std::string& bytes) { readAs(nullptr, bytes); }, seeds::forDetection},
        {"flat-walker", walkFlatBuffer, seeds::forFlatWalker},

        {"mnn-weights", decodeMnnWeight, seeds::forMnnWeights},
        {"mslite-weights", decodeMsliteWeight, seeds::forMsliteWeights},
        {"shapes", [](const std::string& bytes) { readAs(formatWithId("onnx"), randomOnnxFile(Choices(bytes))); },
         seeds::forShapes},
        {"profile", readTrace, [] { return seeds::filesOf("profile", ".json"); }},
        {"torchscript", [](const std::string& bytes) { use(loadScript(bytes)); }, seeds::forScriptCode},
        {"tables", readTable, seeds::forTables},
        {"recording", readRecording, [] { return seeds::filesOf("recordings", "channels_last.npz"); }},
    };
    for (const Format& format : allFormats()) {
        targets.push_back({std::string(format.id), [&](const std::string& bytes) { readAs(&format, bytes); },
                           [&] { return seeds::forReader(std::string(format.id)); }});
    }
    return targets;
}

}  // namespace netloupe::test
