#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/shapes/shapes.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/worked_out.h"

namespace netloupe::test {

namespace {

// The expected shapes are those that MNN 3.6.1 gives.

std::string fedAs(const std::string& dims, const std::string& more = "dformat: NCHW") {
    return "type: Input, main_type: Input, main: {dims: [" + dims + "], " + more + '}';
}

std::string storedInts(const std::string& dims, const std::string& numbers) {
    return "type: Const, main_type: Blob, main: {dataType: DT_INT32, dims: [" + dims + "], int32s: [" + numbers + "]}";
}

/// The last operator takes the results of all the others.
WorkedOut mnnResult(const std::vector<std::string>& inputs, const std::string& last, std::size_t outputs = 1) {
    std::string operators;
    std::vector<std::size_t> numbers(inputs.size() + outputs);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        operators += fmt::format("{{{}, outputIndexes: [{}]}}, ", inputs[i], i);
    }
    const auto firstResult = numbers.begin() + std::ssize(inputs);
    operators += fmt::format("{{{}, inputIndexes: [{}], outputIndexes: [{}]}}", last,
                             fmt::join(numbers.begin(), firstResult, ","), fmt::join(firstResult, numbers.end(), ","));
    return workedOut(
        flatBytes("mnn/mnn", fmt::format("{{extraInfo: {{version: '3.6.1'}}, tensorName: ['{}'], oplists: [{}]}}",
                                         fmt::join(numbers, "','"), operators)));
}

TEST(MnnShapes, HalfConstantsAndWideInputsBecomeTheRuntimesTypes) {
    const std::string half = "type: Const, main_type: Blob, main: {dataType: DT_HALF, dims: [1], uint8s: [0, 60]}";
    EXPECT_EQ(mnnResult({half, fedAs("3")}, "type: BinaryOp, main_type: BinaryOp, main: {}").types, "float32[3]");
    EXPECT_EQ(mnnResult({fedAs("3", "dtype: DT_INT64")}, "type: Identity").types, "int32[3]");
}

TEST(MnnShapes, DeconvolutionsHaveShapesAndWork) {
    const auto deconvolution = [](const std::string& fields) {
        return "type: Deconvolution, main_type: Convolution2D, main: {weight: [1, 1, 1, 1, 1, 1, 1, 1], bias: [0], "
               "common: {kernelX: 2, kernelY: 2, outputCount: 1, " +
               fields + "}}";
    };
    EXPECT_EQ(mnnResult({fedAs("1, 2, 4, 4"), storedInts("4", "1, 9, 8, 1")}, deconvolution("hasOutputShape: true")),
              (WorkedOut{"float32[1,1,9,8]", 128}));
    EXPECT_EQ(mnnResult({fedAs("1, 2, 4, 4")}, deconvolution("padMode: VALID, pads: [1, 1, 1, 1]")).types,
              "float32[1,1,3,3]");
    EXPECT_EQ(mnnResult({fedAs("1, 1, 2, 2, 2")},
                        R"(type: ConvTranspose3D, main_type: Convolution3D, main: {weight: [1, 1], bias: [0],
        common: {kernels: [2, 1, 1], strides: [2, 1, 1], outputCount: 1}})"),
              (WorkedOut{"float32[1,1,4,2,2]", 16}));
}

TEST(MnnShapes, ASplitMayLeaveARest) {
    const auto split = [](const std::string& fields) {
        return mnnResult({fedAs("7")}, "type: Slice, main_type: Slice, main: {" + fields + '}', 2).types;
    };
    EXPECT_EQ(split("sourceType: ONNX"), "float32[3] float32[3]");
    EXPECT_EQ(split("sourceType: TORCH, slicePoints: [2]"), "float32[2] float32[2]");
    EXPECT_EQ(split("sourceType: TENSORFLOW, slicePoints: [2, 4]"), "float32[2] float32[4]");
}

TEST(MnnShapes, ArgMaxDependsOnTheLayout) {
    const std::string best = "type: ArgMax, main_type: ArgMax, main: {axis: 1, topK: 2}";
    EXPECT_EQ(mnnResult({fedAs("2, 5, 3, 4")}, best).types, "int32[2,3,4]");
    EXPECT_EQ(mnnResult({fedAs("2, 5, 3, 4", "dformat: NC4HW4")}, best).types, "float32[2,2,3,4]");
}

TEST(MnnShapes, SequenceLayersHaveShapesAndWork) {
    EXPECT_EQ(mnnResult({fedAs("1, 3, 4, 8"), fedAs("1, 5, 2, 8"), fedAs("1, 5, 2, 8")},
                        "type: Attention, main_type: AttentionParam, main: {}"),
              (WorkedOut{"float32[1,3,32]", 960}));
    EXPECT_EQ(
        mnnResult({fedAs("5, 2, 3"), fedAs("1, 16, 3"), fedAs("1, 16, 4")}, "type: LSTM, main_type: LSTM, main: {}", 3),
        (WorkedOut{"float32[5,1,2,4] float32[1,2,4] float32[1,2,4]", 1120}));
    EXPECT_EQ(mnnResult({fedAs("5, 2, 3")}, "type: RNNSequenceGRU, main_type: RNNParam, main: {numUnits: 4}"),
              (WorkedOut{"float32[1,2,4]", 840}));
}

TEST(MnnShapes, ALoopOfCommandsCountsItsProducts) {
    const auto loop = [](const std::string& type) {
        return mnnResult(
            {fedAs("9")},
            "type: While, main_type: LoopParam, main: {loopNumber: 5, extraTensorInfos: [{blob: {dims: [5, 2, 4]}}], "
            "commands: [{size: [2, 3, 4], op: {type: " +
                type + "}}]}");
    };
    EXPECT_EQ(loop("MatMul"), (WorkedOut{"float32[5,2,4]", 120}));
    EXPECT_EQ(loop("UnaryOp").macs, 0);
}

TEST(MnnShapes, SubgraphsTakeTheTypesThatTheirCallersPass) {
    const ModelPtr model = loaded(loadModel(fixturePath("mnn/control_flow.mnn")));
    const ShapesPtr shapes = inferShapes(*model);
    EXPECT_EQ(typeText(shapes->typeOf(valueNamed(model->graphs[0], "y"))), "float32[2]");
    EXPECT_EQ(typeText(shapes->typeOf(valueNamed(model->graphs[2], "looped"))), "float32[2]");
    EXPECT_EQ(typeText(shapes->typeOf(valueNamed(model->graphs[1], "step"))), "int32[]");
}

TEST(MnnShapes, OddCornersFollowTheRuntime) {
    EXPECT_EQ(mnnResult({fedAs("3"), fedAs("3")}, "type: MatMul, main_type: MatMul, main: {}").types, "float32[1]");
    EXPECT_EQ(mnnResult({fedAs("1, 1, 4, 4")},
                        "type: Interp, main_type: Interp, main: {outputHeight: 3, heightScale: 2, widthScale: 2}")
                  .types,
              "float32[1,1,8,8]");
    EXPECT_EQ(mnnResult({fedAs("1, 4, 7")},
                        "type: Pooling, main_type: Pool, main: {kernelX: 1, kernelY: 2, strideX: 1, strideY: 2}")
                  .types,
              "float32[1,4,4]");
    EXPECT_EQ(mnnResult({fedAs("1, 1, 4, 4, 4")},
                        "type: Pooling3D, main_type: Pool3D, main: {kernels: [1, 1, 1], pads: [1, 0, 0, 0, 0, 1]}")
                  .types,
              "float32[1,1,6,4,4]");
    EXPECT_EQ(mnnResult({fedAs("2, 3, 4, 5")}, "type: Flatten, main_type: Flatten, main: {axis: 2, endAxis: -1}").types,
              "float32[2,3,20]");
    EXPECT_THAT(mnnResult({fedAs("3")}, "type: Reduction, main_type: ReductionParam, main: {dim: []}").types,
                testing::Not("float32[]"));
    // Python would give 2 elements, and the runtime gives 5.
    EXPECT_THAT(mnnResult({fedAs("5"), storedInts("1", "4"), storedInts("1", "-3"), storedInts("1", "-1")},
                          "type: StridedSlice, main_type: StridedSliceParam, main: {}")
                    .types,
                testing::Not("float32[2]"));
}

}  // namespace

}  // namespace netloupe::test
