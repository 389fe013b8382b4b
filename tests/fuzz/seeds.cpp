#include "tests/fuzz/seeds.h"

#include <numeric>
#include <random>
#include <set>

#include <flatbuffers/flexbuffers.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include "formats/flat/flat_attributes.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/registry.h"
#include "resources/embedded.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/quantised_text.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test::seeds {
namespace {

void append(Seeds& seeds, const Seeds& more) {
    seeds.insert(seeds.end(), more.begin(), more.end());
}

/// One seed for each table of a type in the files.
Seeds fromTables(const Seeds& files, std::string_view binarySchema, std::string_view field,
                 const std::function<std::string(const FlatTable&)>& seedOf) {
    const FlatSchema schema(binarySchema);
    Seeds seeds;
    for (const std::string& file : files) {
        FlatBuffer buffer(ByteRange::holding(file));
        attributesOf(buffer.root(schema.root()), [&](const FlatVisit& visit) {
            if (visit.field.name == field && visit.table.has(visit.field)) {
                seeds.push_back(seedOf(visit.table));
            }
            return false;
        });
    }
    return seeds;
}

/// Each way to the real values of a weight.
std::string quantisedOnnx() {
    using namespace piece;
    const std::string tensors = codes("p", "2,2,2", "1,2,3,4,5,6,7,8", 2) + codes("z", "2,1", "1,2", 2) +
                                codes("g", "8", "0,1,0,1,0,1,0,1", 6) + codes("w", "2,2", "1,2,3,4") +
                                codes("b", "2", "1,2", 6) + weight("s", "2,2", 1) + weight("v", "2", 1) +
                                weight("o", "", 2) + weight("f", "8,1,1,1") + integers("to", "3", "1,2,2");
    const std::string sizes = number("K", 8) + number("N", 2) + number("block_size", 4);
    const std::string packed = contrib("MatMulNBits", "x,p,s,z,g", "a", sizes) +
                               contrib("MatMulBnb4", "x,p,s", "c", sizes + number("quant_type", 1)) +
                               contrib("GatherBlockQuantized", "z,x,v", "d") + contrib("QGemm", "x,o,,w,v,,b", "e") +
                               node("Conv", "x,f", "y", "domain: 'com.microsoft.nchwc'");
    const std::string chains =
        node("Transpose", "w", "h") + node("Reshape", "h,to", "i") + node("DequantizeLinear", "i,v", "j") +
        node("Gather", "w,x", "k") + node("DequantizeLinear", "k,v", "l", number("axis", -1)) +
        node("QuantizeLinear", "s,v", "m") + node("DequantizeLinear", "m,v", "n") + node("MatMul", "j,n", "q");
    const std::string product = node("MatMulInteger", "x,w", "sums") + node("Cast", "sums", "r", number("to", 1)) +
                                node("Mul", "x,v", "both") + node("Mul", "r,both", "t");
    return onnxBytes(input("x", "2") + tensors + packed + chains + product,
                     "opset_import { domain: 'com.microsoft' version: 1 } opset_import { domain: 'com.microsoft.nchwc' "
                     "version: 1 }");
}

Seeds forOnnx() {
    Seeds seeds = filesOf("profile", ".onnx");
    for (const std::string& text : filesOf("onnx")) {
        onnx::wire::ModelRecord model;
        std::string json;
        if (!google::protobuf::TextFormat::ParseFromString(text, &model) ||
            !google::protobuf::util::MessageToJsonString(model, &json).ok()) {
            throw std::runtime_error("an ONNX fixture is not valid");
        }
        append(seeds, {text, json, model.SerializeAsString(), model.graph().initializer(0).SerializeAsString()});
    }
    append(seeds, filesOf("onnx_text"));
    seeds.push_back(quantisedOnnx());
    return seeds;
}

Seeds forTrtPlugin() {
    const std::string plugin =
        flatBytes("mnn_trt_plugin/mnn_trt_plugin",
                  "{main_type: RasterInfo, main: {regions: [{size: [1, 2, 3]}]}, outputs: [{dim: [2, 3], bytes: 2}]}");
    const std::string op = flatBytes("mnn/mnn", "{type: Raster, name: 'copy'}", "netloupe.mnn.Op");
    return {plugin, "ptrt" + littleEndian(op.size()) + littleEndian(plugin.size()) + littleEndian(std::uint64_t{0}) +
                        op + plugin};
}

/// The converter writes neither custom options nor blocks of scales.
Seeds forTflite() {
    flexbuffers::Builder options;
    options.Map([&] {
        options.Double("limit", 0.1);
        options.TypedVector("sizes", [&] { options.Int(300); });
        options.Map("inner", [&] { options.Vector("words", [&] { options.String("fast"); }); });
    });
    options.Finish();
    Seeds seeds = filesOf("tflite");
    seeds.push_back(
        flatBytes("tflite/tflite", R"({operator_codes: [{builtin_code: CUSTOM}], buffers: [{}, {data: [1, 2, 3, 4]}],
        subgraphs: [{tensors: [{shape: [2, 1], type: FLOAT16, buffer: 1}, {shape: [2, 4], type: INT4, buffer: 1,
        quantization: {details_type: BlockwiseQuantization, details: {zero_points: -1, block_size: 4}}}],
        operators: [{inputs: [1], custom_options: [)" +
                                       byteList({options.GetBuffer().begin(), options.GetBuffer().end()}) + "]}]}]}"));
    return seeds;
}

}  // namespace

Seeds filesOf(const std::string& folder, std::string_view ending) {
    std::set<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(fixturePath(folder))) {
        if (entry.is_regular_file() && entry.path().string().ends_with(ending) &&
            entry.path().filename() != "expected.json") {
            paths.insert(entry.path().generic_string());
        }
    }
    Seeds seeds;
    std::ranges::transform(paths, std::back_inserter(seeds), contentOf);
    return seeds;
}

Seeds forReader(const std::string& format) {
    if (format == "onnx") {
        return forOnnx();
    }
    if (format == "mnn-trt-plugin") {
        return forTrtPlugin();
    }
    if (format == "tflite") {
        return forTflite();
    }
    Seeds seeds = filesOf(format);
    if (format == "pytorch") {
        append(seeds, filesOf("pytorch_saved"));
        append(seeds, filesOf("pytorch_script"));
        append(seeds, filesOf("pytorch_exported"));
    } else if (format == "megengine") {
        append(seeds, filesOf("megengine_layers"));
    } else if (format == "numpy") {
        append(seeds, filesOf("numpy_objects"));
    }
    return seeds;
}

Seeds forDetection() {
    Seeds seeds = filesOf("packed");
    for (const Format& format : allFormats()) {
        seeds.push_back(std::ranges::min(forReader(std::string(format.id)), {}, &std::string::size));
    }
    return seeds;
}

std::vector<embedded::File> flatSchemas() {
    std::vector<embedded::File> schemas;
    std::ranges::copy_if(embedded::formatFiles(), std::back_inserter(schemas),
                         [](const embedded::File& file) { return file.name.ends_with(".bfbs"); });
    return schemas;
}

Seeds forFlatWalker() {
    Seeds seeds;
    char number = 0;
    for (const embedded::File& schema : flatSchemas()) {
        std::string format(schema.name.substr(0, schema.name.find('/')));
        std::ranges::replace(format, '_', '-');
        for (const std::string& file : forReader(format)) {
            seeds.push_back(number + file);
        }
        ++number;
    }
    return seeds;
}

Seeds forMnnWeights() {
    return fromTables(filesOf("mnn", ".mnn"), embedded::formatFile("mnn/mnn.bfbs"), "alpha",
                      [](const FlatTable& table) {
                          const std::size_t scales = table.vector("alpha").size();
                          return table.is("IDSTQuan") ? std::string{static_cast<char>(table.integer("type")),
                                                                    0,
                                                                    static_cast<char>(table.flag("shapeInt32")),
                                                                    static_cast<char>(scales),
                                                                    static_cast<char>(scales),
                                                                    0} +
                                                            table.vector("buffer").bytes().readAll()
                                                      : std::string();
                      });
}

Seeds forMsliteWeights() {
    return fromTables(
        filesOf("mslite"), embedded::formatFile("mslite/mslite.bfbs"), "data", [](const FlatTable& table) {
            const std::vector<std::int64_t> shape = table.vector("dims").integers();
            const auto count =
                static_cast<std::uint16_t>(std::accumulate(shape.begin(), shape.end(), 1, std::multiplies()));
            return std::string{static_cast<char>(table.integer("weightQuantCompressType")), 7} + littleEndian(count) +
                   table.vector("data").bytes().readAll();
        });
}

Seeds forTables() {
    return {"name;ms;on\r\nfirst;1.234,5;\"C;PU\"\r\n@3;2 %;NPU\r\n", "sep=,\nfirst,1e3\nfirst,2\n",
            R"({"first": {"ms": 1.5}, "second": 2})", R"([{"node": "third", "ms": "1"}])"};
}

Seeds forScriptCode() {
    Seeds seeds;
    for (const std::string& file : filesOf("pytorch_script", ".pt")) {
        const Probe archive(ByteRange::holding(file));
        std::string code;
        for (const std::string& name : archive.entries().names()) {
            code += name.ends_with(".py") ? archive.entries().open(name).readAll() : "";
        }
        if (const std::size_t at = code.find("class Control"); at != std::string::npos) {
            code.replace(at, std::string_view("class Control").size(), "class Network");
        }
        seeds.push_back(code);
    }
    return seeds;
}

Seeds forShapes() {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same seeds every time
    Seeds seeds(40, std::string(300, 0));
    for (std::string& seed : seeds) {
        std::ranges::generate(seed, [&] { return static_cast<char>(random()); });
    }
    return seeds;
}

}  // namespace netloupe::test::seeds
