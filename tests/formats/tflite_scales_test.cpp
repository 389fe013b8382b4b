#include <fmt/format.h>

#include "core/analysis/weights/weight_finder.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

/// Of a tensor of eight ones, with the scales 1, 2, 3 and 4.
LogicalWeight scaledOnes(const std::string& shape, const std::string& kind, const std::string& details) {
    const std::string scales = littleEndian(1.0F) + littleEndian(2.0F) + littleEndian(3.0F) + littleEndian(4.0F);
    const ModelPtr model =
        loaded(loadBytes(flatBytes("tflite/tflite", fmt::format(R"({{version: 3,
        buffers: [{{}}, {{data: [1, 1, 1, 1, 1, 1, 1, 1]}}, {{data: [{}]}}],
        subgraphs: [{{tensors: [
            {{name: "w", type: "INT8", shape: [{}], buffer: 1,
              quantization: {{details_type: "{}Quantization", details: {{scales: 1, zero_points: -1, {}}}}}}},
            {{name: "s", type: "FLOAT32", shape: [4], buffer: 2}}]}}]}})",
                                                                byteList(scales), shape, kind, details))));
    return WeightFinder(*model).readingsOf(*valueNamed(model->graphs[0], "w").tensor).at(0).weight;
}

std::vector<double> realOnes(const std::string& shape, const std::string& kind, const std::string& details) {
    return allNumbers(*scaledOnes(shape, kind, details).inStoredOrder);
}

TEST(TfliteScales, VaryAlongSeveralAxes) {
    EXPECT_THAT(realOnes("2, 2, 2", "MultiAxis", "quantized_dimensions: [0, 1]"), ElementsAre(1, 1, 2, 2, 3, 3, 4, 4));
    EXPECT_THAT(realOnes("2, 2, 2", "MultiAxis", "quantized_dimensions: [0, 2]"), ElementsAre(1, 2, 1, 2, 3, 4, 3, 4));
    EXPECT_THAT(realOnes("2, 4", "MultiAxis", "quantized_dimensions: [0], block_size: 3"),
                ElementsAre(1, 1, 1, 2, 3, 3, 3, 4));
}

TEST(TfliteScales, VaryByBlocks) {
    EXPECT_THAT(realOnes("2, 4", "Blockwise", "block_size: 2"), ElementsAre(1, 1, 2, 2, 3, 3, 4, 4));
    EXPECT_THAT(realOnes("4, 2", "Blockwise", "block_shape: [2, 1]"), ElementsAre(1, 2, 1, 2, 3, 4, 3, 4));
}

TEST(TfliteScales, ThatDoNotFitGiveNoValues) {
    for (const char* axes : {"0", "1, 0", "0, 3"}) {
        EXPECT_THAT(scaledOnes("2, 2, 2", "MultiAxis", fmt::format("quantized_dimensions: [{}]", axes)).problem,
                    testing::HasSubstr("does not fit"));
    }
}

}  // namespace
}  // namespace netloupe::test
