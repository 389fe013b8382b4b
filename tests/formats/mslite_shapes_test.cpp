#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/flat_files.h"
#include "tests/support/worked_out.h"

namespace netloupe::test {

namespace {

// The expected shapes are those that MindSpore Lite 2.0.0 gives.

std::string realInput(const std::string& dims) {
    return "{dataType: 43, dims: [" + dims + "]}";
}

template <class Number>
std::string storedList(std::initializer_list<Number> numbers) {
    std::string bytes;
    for (const Number number : numbers) {
        bytes += littleEndian(number);
    }
    return fmt::format("{{dataType: {}, dims: [{}], data: [{}]}}", std::is_integral_v<Number> ? 34 : 43, numbers.size(),
                       byteList(bytes));
}

WorkedOut msliteResult(const std::string& type, const std::string& fields, std::vector<std::string> tensors,
                       std::size_t outputs = 1) {
    std::vector<std::size_t> numbers(tensors.size() + outputs);
    std::iota(numbers.begin(), numbers.end(), 0);
    const auto firstResult = numbers.begin() + std::ssize(tensors);
    tensors.resize(numbers.size(), "{}");
    return workedOut(
        flatBytes("mslite/mslite",
                  fmt::format("{{allTensors: [{}], nodes: [{{primitive: {{value_type: {}, value: {{{}}}}}, inputIndex: "
                              "[{}], outputIndex: [{}]}}]}}",
                              fmt::join(tensors, ","), type, fields, fmt::join(numbers.begin(), firstResult, ","),
                              fmt::join(firstResult, numbers.end(), ","))));
}

TEST(MsLiteShapes, RealSizesScaleAnImage) {
    const auto resized = [](const std::string& sizes) {
        return msliteResult("Resize", "", {realInput("1, 5, 5, 3"), sizes}).types;
    };
    EXPECT_EQ(resized(storedList({2.0F, 1.5F})), "float32[1,10,8,3]");
    EXPECT_EQ(resized(storedList({1.0F, 2.0F, 1.5F, 1.0F})), "float32[1,10,8,3]");
    EXPECT_EQ(resized(storedList({2, 7})), "float32[1,2,7,3]");
    EXPECT_EQ(resized(storedList({2})), "float32[1,9,9,3]");
}

TEST(MsLiteShapes, ASplitTakesItsSizesFromItsSecondInput) {
    EXPECT_EQ(msliteResult("Split", "axis: 1", {realInput("1, 9"), storedList({2, 7})}, 2).types,
              "float32[1,2] float32[1,7]");
}

TEST(MsLiteShapes, AGlobalPoolKeepsItsPads) {
    EXPECT_EQ(msliteResult("AvgPoolFusion", "global: true, pad: [1, 0, 0, 0]", {realInput("1, 5, 5, 3")}).types,
              "float32[1,2,1,3]");
}

TEST(MsLiteShapes, EachWindowHasItsOwnIdeaOfThePadModes) {
    const auto sizeBy = [](const std::string& type, const std::string& fields) {
        return msliteResult(type, fields, {realInput("1, 4, 4, 1"), realInput("1, 3, 3, 1")}).types;
    };
    EXPECT_EQ(sizeBy("MaxPoolFusion", "global: true, pad: [1, 0, 0, 0]"), "float32[1,1,1,1]");
    EXPECT_EQ(sizeBy("Conv2DFusion", "pad_mode: VALID, pad_list: [1, 1, 0, 0]"), "float32[1,4,2,1]");
    EXPECT_EQ(sizeBy("AdderFusion", "pad_mode: SAME"), "float32[1,2,2,1]");
    EXPECT_EQ(sizeBy("Conv2dTransposeFusion", "group: 1, pad_mode: VALID, dilation: [2, 2]"), "float32[1,6,6,1]");
    EXPECT_EQ(sizeBy("Conv2dTransposeFusion", "group: 1, pad_mode: SAME, output_paddings: [1, 0]"), "float32[1,5,4,1]");
}

TEST(MsLiteShapes, ArgMaxGivesPositionsOrValues) {
    EXPECT_EQ(msliteResult("ArgMaxFusion", "axis: 1", {realInput("2, 5")}).types, "int32[2]");
    EXPECT_EQ(msliteResult("ArgMaxFusion", "axis: 1, top_k: 3, out_max_value: true", {realInput("2, 5")}).types,
              "float32[2,3]");
}

TEST(MsLiteShapes, LayersHaveShapesAndWork) {
    EXPECT_EQ(msliteResult("MatMulFusion", "", {realInput("3"), realInput("3, 5")}), (WorkedOut{"float32[1,5]", 15}));
    EXPECT_EQ(msliteResult("Conv2dTransposeFusion", "stride: [2, 2], group: 1",
                           {realInput("1, 4, 4, 2"), realInput("2, 2, 2, 3")}),
              (WorkedOut{"float32[1,8,8,3]", 384}));
    EXPECT_EQ(msliteResult("GRU", "", {realInput("5, 2, 3"), realInput("1, 12, 3"), realInput("1, 12, 4")}, 2),
              (WorkedOut{"float32[5,1,2,4] float32[1,2,4]", 840}));
}

}  // namespace

}  // namespace netloupe::test
